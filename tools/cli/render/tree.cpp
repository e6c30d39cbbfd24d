#include "render/tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "render/drawing.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// Text keeps to ASCII, and a picture has the signs of a textbook.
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
  return fmt::format("{} {:+}", relation, node.value);
}

std::string window_text(const SearchWindow& window, const TreeSigns& signs) {
  return fmt::format("({}, {})", window.alpha ? fmt::format("{:+}", *window.alpha) : fmt::format("-{}", signs.infinity),
                     window.beta ? fmt::format("{:+}", *window.beta) : fmt::format("+{}", signs.infinity));
}

/// "+3 >= beta = +2".
std::string cutoff_reason(const SearchNode& node, bool maximises, const TreeSigns& signs) {
  return fmt::format("{:+} {} {} = {:+}", node.value, maximises ? signs.at_least : signs.at_most,
                     maximises ? signs.beta : signs.alpha,
                     (maximises ? node.window.beta : node.window.alpha).value_or(0));
}

std::uint64_t count_pruned(const SearchNode& node) {
  std::uint64_t count = node.pruned.size();
  for (const SearchNode& child : node.children) count += count_pruned(child);
  return count;
}

bool has_windows(const SearchOptions& options) { return options.algorithm != Algorithm::minmax; }

std::string tree_title(const Position& position, const SearchOptions& options, const SearchTree& tree) {
  return fmt::format("{}; {} to depth {}{}: {}, {} cut off", describe(position),
                     to_string(options.algorithm.value_or(Algorithm::alpha_beta)), tree.result.depth,
                     describe_variation(options.order, options.weights, options.learned),
                     counted(tree.result.nodes, "node"), counted(count_pruned(tree.root), "move"));
}

void append_text(std::string& text, const SearchNode& node, int ply, bool windows) {
  const bool maximises = ply % 2 == 0;
  std::string indent;
  for (int level = 0; level < ply; ++level) indent += "|  ";
  std::string line = fmt::format("{} {}", label_of(node), value_text(node, ascii_signs));
  if (!node.children.empty()) line += maximises ? "  max" : "  min";
  if (windows) line += "  " + window_text(node.window, ascii_signs);
  text += indent + (node.on_best_line ? styled(Style::bold, line + "  *") : line) + '\n';

  for (const SearchNode& child : node.children) append_text(text, child, ply + 1, windows);
  if (node.pruned.empty()) return;
  const std::string cut =
      fmt::format("cut off {}, since {}", to_string(node.pruned), cutoff_reason(node, maximises, ascii_signs));
  text += fmt::format("{}|  {}\n", indent, styled(Style::red, cut));
}

/// A Json object takes some 600 bytes, and a tree may have a million pruned moves. Only numbers and moves are written.
void append_json(std::string& text, const SearchNode& node) {
  const auto number = [](const std::optional<int>& end) { return end ? std::to_string(*end) : "null"; };
  text += fmt::format(R"({{"move":{},"value":{},"alpha":{},"beta":{},"children":[)",
                      node.move ? '"' + to_string(*node.move) + '"' : "null", node.value, number(node.window.alpha),
                      number(node.window.beta));
  for (const SearchNode& child : node.children) {
    if (&child != &node.children.front()) text += ',';
    append_json(text, child);
  }
  for (const Move move : node.pruned) text += fmt::format(R"(,{{"move":"{}","pruned":true}})", to_string(move));
  text += "]}";
}

class DotWriter {
 public:
  explicit DotWriter(bool windows) : windows_(windows) {}

  /// Adds a node and all below it, and returns its number in the graph.
  int add(const SearchNode& node, bool maximises) {
    const int id =
        add_node(fmt::format(R"(label=<{}{}>, shape=box, style="filled{}", fillcolor="{}", {})", summary(node),
                             windows_ ? "  " + small_window(node) : "", maximises ? "" : ",rounded",
                             maximises ? "#dbe9f6" : "#fdebd0", stroke(node.on_best_line)));
    const auto is_leaf = [](const SearchNode& child) { return child.children.empty(); };
    if (node.children.empty()) return id;
    if (std::all_of(node.children.begin(), node.children.end(), is_leaf)) {
      add_edge(id, add_node(leaf_table(node, maximises)), stroke(node.on_best_line));
      return id;
    }
    for (const SearchNode& child : node.children) add_edge(id, add(child, !maximises), stroke(child.on_best_line));
    if (!node.pruned.empty()) {
      const int cut = add_node(fmt::format("label=<{}>, shape=box, {}", cutoff(node, maximises), cut_stroke));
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
    return fmt::format("<b>{}</b> {}", label_of(node), value_text(node, book_signs));
  }

  static std::string small_window(const SearchNode& node) {
    return fmt::format(R"(<font point-size="13" color="#444444">{}</font>)", window_text(node.window, book_signs));
  }

  static std::string cutoff(const SearchNode& node, bool maximises) {
    constexpr std::size_t most_named = 8;
    const std::string moves =
        node.pruned.size() <= most_named ? to_string(node.pruned) : counted(node.pruned.size(), "move");
    return fmt::format(R"(<font color="#c0392b">cut {}: {}</font>)", moves, cutoff_reason(node, maximises, book_signs));
  }

  [[nodiscard]] std::string leaf_table(const SearchNode& parent, bool maximises) const {
    constexpr std::size_t leaves_in_a_row = 12;
    std::vector<std::string> cells;
    for (const SearchNode& leaf : parent.children) {
      cells.push_back(fmt::format("<td {}>{}{}</td>",
                                  leaf.on_best_line ? R"(color="#007a55" border="3")" : R"(color="#777777")",
                                  summary(leaf), windows_ ? "<br/>" + small_window(leaf) : ""));
    }
    if (!parent.pruned.empty())
      cells.push_back(fmt::format(R"(<td color="#c0392b">{}</td>)", cutoff(parent, maximises)));

    std::string rows;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      rows += (cell > 0 && cell % leaves_in_a_row == 0 ? "</tr><tr>" : "") + cells[cell];
    }
    return fmt::format(
        R"(shape=plain, label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="3"><tr>{}</tr></table>>)",
        rows);
  }

  int add_node(std::string_view attributes) {
    text_ += fmt::format("  n{} [{}];\n", nodes_, attributes);
    return nodes_++;
  }

  void add_edge(int from, int to, std::string_view attributes) {
    text_ += fmt::format("  n{} -> n{} [{}];\n", from, to, attributes);
  }

  bool windows_;
  std::string text_;
  int nodes_ = 0;
};

}  // namespace

std::string tree_as_text(const Position& position, const SearchOptions& options, const SearchTree& tree) {
  std::string text =
      fmt::format("{}\nValues are for {}; {}* marks the best line.\n\n", tree_title(position, options, tree),
                  side_name(position.side()), has_windows(options) ? "(alpha, beta) is the window on entry, and " : "");
  append_text(text, tree.root, 0, has_windows(options));
  return text;
}

std::string tree_as_json(const SearchTree& tree) {
  std::string text;
  append_json(text, tree.root);
  text.pop_back();  // The root has two more keys.
  return text + fmt::format(R"(,"nodes":{},"pv":{}}})", tree.result.nodes, Json(tree.result.pv).text()) + '\n';
}

std::string tree_as_dot(const Position& position, const SearchOptions& options, const SearchTree& tree) {
  DotWriter writer(has_windows(options));
  writer.add(tree.root, true);
  const std::string key =
      fmt::format("Values are for {}. Blue nodes maximise, and orange ones minimise. {}The best line is green.",
                  side_name(position.side()), has_windows(options) ? "(α, β) is the window on entry. " : "");
  return fmt::format(R"(digraph search {{
  graph [rankdir=LR, ordering=out, nodesep=0.08, ranksep=0.4, splines=line, pad=0.15, labelloc=t, fontname=Helvetica,
         fontsize=18, label=<<b>{}</b><br/><font point-size="14">{}</font><br/> >];
  node [fontname=Helvetica, fontsize=17, height=0.4];
  edge [arrowhead=none, tailport=e, headport=w];
{}}}
)",
                     tree_title(position, options, tree), key, writer.text());
}

}  // namespace othorro::cli
