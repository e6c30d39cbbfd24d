#include "report/tree.hpp"

#include <algorithm>
#include <utility>

#include "othorro/notation.hpp"

namespace othorro {
inline namespace report {
namespace {

/// Plain text uses ASCII, and a picture uses the symbols of a textbook.
struct TreeSigns {
  std::string_view at_most, at_least, infinity, alpha, beta;
};
constexpr TreeSigns ascii_signs{"<=", ">=", "inf", "alpha", "beta"};
constexpr TreeSigns book_signs{"≤", "≥", "∞", "α", "β"};

std::string label_of(const SearchNode& node) { return node.move ? to_string(*node.move) : "root"; }

/// "= +3", or the bound that the search proved.
std::string value_text(const SearchNode& node, const TreeSigns& signs) {
  const auto& [alpha, beta] = node.window;
  std::string_view relation = "=";
  if (!node.children.empty() && alpha && node.value <= *alpha) relation = signs.at_most;
  if (!node.children.empty() && beta && node.value >= *beta) relation = signs.at_least;
  return joined(relation, ' ', signed_text(node.value));
}

std::string window_text(const SearchWindow& window, const TreeSigns& signs) {
  return joined('(', window.alpha ? signed_text(*window.alpha) : joined('-', signs.infinity), ", ",
                window.beta ? signed_text(*window.beta) : joined('+', signs.infinity), ')');
}

/// "+3 >= beta = +2".
std::string cutoff_reason(const SearchNode& node, bool maximises, const TreeSigns& signs) {
  const int end = (maximises ? node.window.beta : node.window.alpha).value_or(0);
  return joined(signed_text(node.value), ' ', maximises ? signs.at_least : signs.at_most, ' ',
                maximises ? signs.beta : signs.alpha, " = ", signed_text(end));
}

std::uint64_t count_pruned(const SearchNode& node) {
  std::uint64_t count = node.pruned.size();
  for (const SearchNode& child : node.children) count += count_pruned(child);
  return count;
}

bool has_windows(const SearchOptions& options) { return options.algorithm != Algorithm::minmax; }

std::string tree_title(const Position& position, const SearchOptions& options, const SearchTree& tree) {
  return joined(describe(position), "; ", to_string(options.algorithm.value_or(Algorithm::alpha_beta)), " to depth ",
                tree.result.depth, describe_variation(options.order, options.weights, options.learned), ": ",
                counted(tree.result.nodes, "node"), ", ", counted(count_pruned(tree.root), "move"), " cut off");
}

void append_text(std::string& text, const SearchNode& node, int ply, bool windows, Paint paint) {
  constexpr std::string_view bold = "1", red_ink = "31";
  const bool maximises = ply % 2 == 0;
  std::string indent;
  for (int level = 0; level < ply; ++level) indent += "|  ";
  std::string line = label_of(node) + ' ' + value_text(node, ascii_signs);
  if (!node.children.empty()) line += maximises ? "  max" : "  min";
  if (windows) line += "  " + window_text(node.window, ascii_signs);
  text += indent + (node.on_best_line ? paint(bold, line + "  *") : line) + '\n';

  for (const SearchNode& child : node.children) append_text(text, child, ply + 1, windows, paint);
  if (node.pruned.empty()) return;
  const std::string cut =
      joined("cut off ", to_string(node.pruned), ", since ", cutoff_reason(node, maximises, ascii_signs));
  text += joined(indent, "|  ", paint(red_ink, cut), '\n');
}

Json node_as_json(const SearchNode& node) {
  Json children = Json::array();
  for (const SearchNode& child : node.children) children.append(node_as_json(child));
  for (const Move move : node.pruned) children.append(Json().set("move", move).set("pruned", true));
  Json json;
  json.set("move", node.move).set("value", node.value).set("alpha", node.window.alpha).set("beta", node.window.beta);
  json.set("children", std::move(children));
  return json;
}

class DotWriter {
 public:
  explicit DotWriter(bool windows) : windows_(windows) {}

  /// Adds a node and all below it, and returns its number in the graph.
  int add(const SearchNode& node, bool maximises) {
    const std::string_view fill =
        maximises ? R"(style="filled", fillcolor="#dbe9f6")" : R"(style="filled,rounded", fillcolor="#fdebd0")";
    const int id = add_node(joined("label=<", summary(node), windows_ ? "  " + small_window(node) : "",
                                   ">, shape=box, ", fill, ", ", stroke(node.on_best_line)));
    const auto is_leaf = [](const SearchNode& child) { return child.children.empty(); };
    if (node.children.empty()) return id;
    if (std::all_of(node.children.begin(), node.children.end(), is_leaf)) {
      add_edge(id, add_node(leaf_table(node, maximises)), stroke(node.on_best_line));
      return id;
    }
    for (const SearchNode& child : node.children) add_edge(id, add(child, !maximises), stroke(child.on_best_line));
    if (!node.pruned.empty()) {
      const int cut = add_node(joined("label=<", cutoff(node, maximises), ">, shape=box, ", cut_stroke));
      add_edge(id, cut, cut_stroke);
    }
    return id;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static constexpr std::string_view cut_stroke = R"(color="#c0392b", style=dashed)";

  static std::string_view stroke(bool on_best_line) {
    return on_best_line ? R"(color="#007a55", penwidth=3.5)" : R"(color="#777777")";
  }

  static std::string summary(const SearchNode& node) {
    return joined("<b>", label_of(node), "</b> ", value_text(node, book_signs));
  }

  static std::string small_window(const SearchNode& node) {
    return joined(R"(<font point-size="13" color="#444444">)", window_text(node.window, book_signs), "</font>");
  }

  static std::string cutoff(const SearchNode& node, bool maximises) {
    constexpr std::size_t most_named = 8;
    const std::string moves =
        node.pruned.size() <= most_named ? to_string(node.pruned) : counted(node.pruned.size(), "move");
    return joined(R"(<font color="#c0392b">cut )", moves, ": ", cutoff_reason(node, maximises, book_signs), "</font>");
  }

  [[nodiscard]] std::string leaf_table(const SearchNode& parent, bool maximises) const {
    constexpr std::size_t leaves_in_a_row = 12;
    std::vector<std::string> cells;
    for (const SearchNode& leaf : parent.children) {
      const std::string_view border = leaf.on_best_line ? R"(color="#007a55" border="3")" : R"(color="#777777")";
      cells.push_back(
          joined("<td ", border, '>', summary(leaf), windows_ ? "<br/>" + small_window(leaf) : "", "</td>"));
    }
    if (!parent.pruned.empty()) cells.push_back(joined(R"(<td color="#c0392b">)", cutoff(parent, maximises), "</td>"));

    std::string rows;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      rows += (cell > 0 && cell % leaves_in_a_row == 0 ? "</tr><tr>" : "") + cells[cell];
    }
    return joined(R"(shape=plain, label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="3"><tr>)", rows,
                  "</tr></table>>");
  }

  int add_node(std::string_view attributes) {
    text_ += joined("  n", nodes_, " [", attributes, "];\n");
    return nodes_++;
  }

  void add_edge(int from, int to, std::string_view attributes) {
    text_ += joined("  n", from, " -> n", to, " [", attributes, "];\n");
  }

  bool windows_;
  std::string text_;
  int nodes_ = 0;
};

}  // namespace

std::string tree_as_text(const Position& position, const SearchOptions& options, const SearchTree& tree, Paint paint) {
  std::string text =
      joined(tree_title(position, options, tree), "\nValues are for ", side_name(position.side()), "; ",
             has_windows(options) ? "(alpha, beta) is the window on entry, and " : "", "* marks the best line.\n\n");
  append_text(text, tree.root, 0, has_windows(options), paint);
  return text;
}

Json tree_as_json(const SearchTree& tree) {
  return node_as_json(tree.root).set("nodes", tree.result.nodes).set("pv", tree.result.pv);
}

std::string tree_as_dot(const Position& position, const SearchOptions& options, const SearchTree& tree) {
  constexpr std::string_view before_title = R"(digraph search {
  graph [rankdir=LR, ordering=out, nodesep=0.08, ranksep=0.4, splines=line, pad=0.15, labelloc=t, fontname=Helvetica,
         fontsize=18, label=<<b>)";
  constexpr std::string_view after_key = R"(</font><br/> >];
  node [fontname=Helvetica, fontsize=17, height=0.4];
  edge [arrowhead=none, tailport=e, headport=w];
)";
  DotWriter writer(has_windows(options));
  writer.add(tree.root, true);
  const std::string key =
      joined("Values are for ", side_name(position.side()), ". Blue nodes maximise, and orange ones minimise. ",
             has_windows(options) ? "(α, β) is the window on entry. " : "", "The best line is green.");
  return joined(before_title, tree_title(position, options, tree), R"(</b><br/><font point-size="14">)", key, after_key,
                writer.text(), "}\n");
}

}  // namespace report
}  // namespace othorro
