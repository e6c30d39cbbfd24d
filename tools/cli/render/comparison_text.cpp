#include "render/comparison_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/analysis.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

using Kind = Contender::Kind;

bool is_a_row(const SearchTrial& trial) {
  return trial.contender.kind != Kind::minimal_tree && trial.contender.kind != Kind::without_part;
}

double speed_up(const SearchTrial& from, const SearchTrial& to) { return from.seconds / std::max(to.seconds, 1e-9); }

/// On a logarithmic scale, so that gains that multiply have lengths that add.
std::string speed_bar(const std::vector<SearchTrial>& trials, const SearchTrial& first, const SearchTrial& trial) {
  if (!is_terminal()) return "";
  constexpr int longest = 8;  // It ends at column 79.
  double largest = 10;
  for (const SearchTrial& other : trials) largest = std::max(largest, other.result ? speed_up(first, other) : 0);
  const long length = std::lround((longest - 1) * std::log(std::max(speed_up(first, trial), 1.0)) / std::log(largest));
  std::string blocks;
  for (long i = 0; i <= length; ++i) blocks += "█";
  return fmt::format(" {}", styled(Style::green, blocks));
}

std::string why_skipped(const SearchTrial& trial) {
  constexpr double year = 365 * 86400.0;
  if (trial.given_up) return fmt::format("  skipped: it had not ended after {}", format_time(trial.seconds));
  if (trial.seconds > 10 * year) return "  skipped: it would take years";
  return fmt::format("  skipped: it would take roughly {}", format_time(trial.seconds));
}

std::string branching_text(double nodes, int depth) {
  const std::optional<double> branching = branching_factor(nodes, depth);
  return branching ? fmt::format("{:.2f}", *branching) : "-";
}

std::string table_of_trials(const std::vector<SearchTrial>& trials) {
  constexpr std::string_view names = "{:<9} {:<10}";
  constexpr std::string_view figures = " {:>5} {:>4} {:>10} {:>9} {:>8} {:>8}";
  std::string text =
      styled(Style::bold, fmt::format(names, "backend", "algorithm") +
                              fmt::format(figures, "value", "move", "nodes", "branching", "time", "speed-up"));
  const SearchTrial* first = nullptr;
  for (const SearchTrial& trial : trials) {
    const Contender& contender = trial.contender;
    text += '\n';
    text += fmt::format(names, contender.kind == Kind::without_table ? "no table" : backend_name(contender),
                        to_string(contender.algorithm));
    if (!trial.result) {
      text += styled(Style::dim, why_skipped(trial));
      continue;
    }
    if (first == nullptr) first = &trial;
    const SearchResult& result = *trial.result;
    const bool is_ours = contender.kind != Kind::other_program;
    text += fmt::format(figures, signed_text(result.value), is_ours ? move_name(result.best_move) : "-",
                        is_ours ? std::to_string(result.nodes) : "-",
                        is_ours ? branching_text(static_cast<double>(result.nodes), result.depth) : "-",
                        format_time(trial.seconds), format_ratio(speed_up(*first, trial)));
    text += speed_bar(trials, *first, trial);
  }
  return text + '\n';
}

double nodes_in(const SearchTrial& trial) { return static_cast<double>(trial.result.value().nodes); }
bool ran(const SearchTrial* trial) { return trial != nullptr && trial->result; }

/// The gain from one search to another that differs from it in one way.
std::string describe_gain(std::string_view cause, const SearchTrial* from, const SearchTrial* to) {
  if (!ran(from) || !ran(to)) return "";
  const double nodes = nodes_in(*from) / nodes_in(*to);
  std::string tree = nodes == 1 ? ", the same nodes" : ", nearly the same nodes";
  if (nodes > 1.05) tree = ", " + format_ratio(nodes) + " fewer nodes";
  if (1 / nodes > 1.05) tree = ", " + format_ratio(1 / nodes) + " more nodes";
  if (from->contender.kind == Kind::other_program) tree.clear();
  return fmt::format("{:<34}{:>7} as fast{}\n", cause, format_ratio(speed_up(*from, *to)), tree);
}

std::string describe_gains(const Comparison& comparison) {
  const SearchTrial* plain = comparison.find(Backend::reference, Algorithm::minmax);
  const SearchTrial* pruned = comparison.find(Backend::reference, Algorithm::alpha_beta);
  const SearchTrial* bitboard = comparison.find(Backend::bitboard, Algorithm::minmax);
  const SearchTrial* bitboard_pruned = comparison.find(Backend::bitboard, Algorithm::alpha_beta);
  const SearchTrial* ordered = comparison.find(Backend::bitboard, Algorithm::ordered);
  const SearchTrial* without_table = comparison.find(Backend::bitboard, Algorithm::ordered, Kind::without_table);
  const auto other = [&](Algorithm algorithm) {
    return comparison.find(Backend::bitboard, algorithm, Kind::other_program);
  };
  return describe_gain("pruning, on the reference:", plain, pruned) +
         describe_gain("pruning, on bitboards:", bitboard, bitboard_pruned) +
         describe_gain("bitboards, for minmax:", plain, bitboard) +
         describe_gain("bitboards, for alpha-beta:", pruned, bitboard_pruned) +
         describe_gain("ordering, with no table:", bitboard_pruned,
                       without_table != nullptr ? without_table : ordered) +
         describe_gain("the table, on top of ordering:", without_table, ordered) +
         describe_gain("our minmax, against the other:", other(Algorithm::minmax),
                       bitboard != nullptr ? bitboard : plain) +
         describe_gain("our alpha-beta, against the other:", other(Algorithm::alpha_beta),
                       bitboard_pruned != nullptr ? bitboard_pruned : pruned);
}

/// How far the searches that prune are from the minimal tree, and their branching factors beside b and its root.
std::string describe_minimal_tree(const Comparison& comparison) {
  const SearchTrial* minimal = comparison.find(Backend::bitboard, Algorithm::alpha_beta, Kind::minimal_tree);
  if (minimal == nullptr) return "";
  if (!minimal->result) return "the minimal tree:" + styled(Style::dim, why_skipped(*minimal)) + '\n';
  std::string text = fmt::format("the minimal tree: {}, branching {}\n", counted(minimal->result->nodes, "node"),
                                 branching_text(nodes_in(*minimal), comparison.depth));
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
    const SearchTrial* trial = comparison.find(Backend::bitboard, algorithm);
    if (!ran(trial)) trial = comparison.find(Backend::reference, algorithm);
    if (!ran(trial)) continue;
    text += fmt::format("  {:<10} {:>7} as many", to_string(algorithm),
                        format_ratio(nodes_in(*trial) / nodes_in(*minimal)));
    const std::optional<double> b = branching_factor(nodes_in(*trial), comparison.depth);
    text += b && algorithm == Algorithm::minmax
                ? fmt::format(", branching b = {:.2f}, and its square root is {:.2f}\n", *b, std::sqrt(*b))
                : fmt::format(", branching {}\n", branching_text(nodes_in(*trial), comparison.depth));
  }
  return text;
}

std::string table_of_parts(const Comparison& comparison) {
  const SearchTrial* whole = comparison.find(Backend::bitboard, Algorithm::ordered);
  std::string text;
  for (const SearchTrial& trial : comparison.trials) {
    if (trial.contender.kind != Kind::without_part || !ran(whole)) continue;
    text += fmt::format("  {:<24}", trial.contender.left_out);
    text += trial.result
                ? fmt::format(" {:>7.2f}x {:>7.2f}x", nodes_in(trial) / nodes_in(*whole), speed_up(trial, *whole))
                : styled(Style::dim, why_skipped(trial));
    text += '\n';
  }
  if (text.empty()) return text;
  return styled(Style::bold, fmt::format("{:<26} {:>8} {:>8}", "the ordered search without", "nodes", "time")) + '\n' +
         text;
}

std::string describe_agreement(const Comparison& comparison, const std::vector<SearchTrial>& rows) {
  if (!comparison.agree) return "Too few rows ran to compare them.";
  const bool by_move = comparison.order == MoveOrder::list;
  if (!*comparison.agree) {
    return styled(Style::red, fmt::format("The rows DISAGREE on the value{}.", by_move ? " or the move" : ""));
  }
  const auto count = std::count_if(rows.begin(), rows.end(), [](const SearchTrial& row) { return ran(&row); });
  return styled(Style::green, fmt::format("The {} rows that ran agree on the value{}.", count,
                                          by_move ? " and the move" : "; the order may change the move"));
}

/// Such as ", best-first order, avx2 kernel, 1 thread".
std::string describe_setting(const ComparisonOptions& options, MoveOrder order) {
  const auto* const weights = std::get_if<EvaluationWeights>(&options.evaluation);
  const bool is_weighted = weights != nullptr && *weights != EvaluationWeights{};
  return fmt::format(
      "{}, {}, {}", describe_variation(order, is_weighted ? std::optional(*weights) : std::nullopt, weights == nullptr),
      describe_kernel(Engine(options.engine)), counted(options.engine.threads, "thread"));
}

constexpr std::string_view summary_names = "{:>5}  {:<9} {:<26}";
constexpr std::string_view summary_figures = " {:>10} {:<23} {:>9} {:>8} {}";

std::string summary_line(const SummaryRow& row, int depth, bool has_spread) {
  const Contender& contender = row.first.contender;
  std::string name = search_name(contender);
  if (contender.order != MoveOrder::list) name += ", " + to_string(contender.order);
  if (contender.kind == Kind::without_part) name = fmt::format("  less {}", contender.left_out);
  const bool is_search = contender.kind != Kind::minimal_tree;
  const std::string text = fmt::format(summary_names, depth, is_search ? backend_name(contender) : "", name);
  if (!row.seconds) return text + styled(Style::dim, why_skipped(row.first));
  const auto whole = [](double nodes) { return fmt::format("{:.0f}", nodes); };
  const auto spread = [&](const std::optional<Quartiles>& figures, const auto& show) {
    return has_spread && figures ? fmt::format("({} to {})", show(figures->front()), show(figures->back())) : "";
  };
  const std::string figures =
      fmt::format(summary_figures, row.nodes ? whole(row.nodes->at(1)) : "-", spread(row.nodes, whole),
                  row.nodes ? branching_text(row.nodes->at(1), depth) : "-",
                  is_search ? format_time(row.seconds->at(1)) : "", is_search ? spread(row.seconds, format_time) : "");
  return text + figures.substr(0, figures.find_last_not_of(' ') + 1);
}

/// How many times as long another program's median took as that of our own search on bitboards.
std::string ratio_to_ours(const SummaryRow& other, const std::vector<SummaryRow>& rows) {
  for (const SummaryRow& ours : rows) {
    const Contender& contender = ours.first.contender;
    if (contender.kind != Kind::usual || contender.backend != Backend::bitboard ||
        contender.algorithm != other.first.contender.algorithm)
      continue;
    if (ours.seconds && other.seconds)
      return fmt::format(", {} ours", format_ratio(other.seconds->at(1) / std::max(ours.seconds->at(1), 1e-9)));
  }
  return "";
}

}  // namespace

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison) {
  std::vector<SearchTrial> rows;
  std::copy_if(comparison.trials.begin(), comparison.trials.end(), std::back_inserter(rows), is_a_row);
  return fmt::format("{}; depth {}{}\n{}\n{}{}{}{}\n", describe(setting.position), comparison.depth,
                     describe_setting(setting.options, comparison.order), table_of_trials(rows),
                     describe_gains(comparison), describe_minimal_tree(comparison), table_of_parts(comparison),
                     describe_agreement(comparison, rows));
}

std::string summary_heading(const ComparisonSetting& setting, std::size_t positions) {
  const bool has_spread = positions > 1;
  const std::string columns = fmt::format(summary_names, "depth", "backend", "search") +
                              fmt::format(summary_figures, "nodes", has_spread ? "(quartiles)" : "", "branching",
                                          "time", has_spread ? "(quartiles)" : "");
  return fmt::format("Summary for the {}: {}{}\n{}\n", describe_board(setting.position),
                     has_spread ? fmt::format("medians of {} positions", positions) : "1 position",
                     describe_setting(setting.options, {}), styled(Style::bold, columns));
}

std::string summary_as_text(const std::vector<std::vector<Comparison>>& by_order) {
  std::vector<SummaryRow> rows;
  std::string disagreements;
  for (const std::vector<Comparison>& set : by_order) {
    auto place = rows.begin();  // Each order adds its alpha-beta rows after those of the last.
    for (const SummaryRow& row : summary_of(set)) {
      const auto is_same = [&](const SummaryRow& known) { return known.first.contender == row.first.contender; };
      const auto is_alike = [&](const SummaryRow& known) {
        return known.first.contender.kind == Kind::usual && known.first.contender.algorithm == Algorithm::alpha_beta &&
               known.first.contender.backend == row.first.contender.backend;
      };
      const auto known = std::find_if(rows.begin(), rows.end(), is_same);
      place = 1 + (known != rows.end() ? known : rows.insert(std::find_if_not(place, rows.end(), is_alike), row));
    }
    if (agreement_of(set) == false)
      disagreements = styled(Style::red, "The rows of this depth DISAGREE on some position.") + '\n';
  }
  std::string text;
  for (const SummaryRow& row : rows) {
    text += summary_line(row, by_order.front().front().depth, by_order.front().size() > 1);
    if (row.first.contender.kind == Kind::other_program) text += ratio_to_ours(row, rows);
    text += '\n';
  }
  return text + disagreements;
}

}  // namespace othorro::cli
