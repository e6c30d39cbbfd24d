#include "render/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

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
    text += fmt::format(names, contender.without_table ? "no table" : to_string(contender.backend),
                        to_string(contender.algorithm));
    if (!trial.result) {
      text += styled(Style::dim, why_skipped(trial));
      continue;
    }
    if (first == nullptr) first = &trial;
    const SearchResult& result = *trial.result;
    const std::optional<double> branching = branching_factor(result);
    text += fmt::format(figures, fmt::format("{:+}", result.value), move_name(result.best_move), result.nodes,
                        branching ? fmt::format("{:.2f}", *branching) : "-", format_time(trial.seconds),
                        format_ratio(speed_up(*first, trial)));
    text += speed_bar(trials, *first, trial);
  }
  return text + '\n';
}

/// The gain from one search to another that differs from it in one way.
std::string describe_gain(std::string_view cause, const SearchTrial& from, const SearchTrial& to) {
  if (!from.result || !to.result) return "";
  const double nodes = static_cast<double>(from.result->nodes) / static_cast<double>(to.result->nodes);
  std::string tree = nodes == 1 ? "the same nodes" : "nearly the same nodes";
  if (nodes > 1.05) tree = format_ratio(nodes) + " fewer nodes";
  if (1 / nodes > 1.05) tree = format_ratio(1 / nodes) + " more nodes";
  return fmt::format("{:<34}{:>7} as fast, {}\n", cause, format_ratio(speed_up(from, to)), tree);
}

/// One that was not asked for has no result.
SearchTrial trial_of(const Comparison& comparison, Backend backend, Algorithm algorithm) {
  const auto found = std::find_if(comparison.rows.begin(), comparison.rows.end(), [&](const SearchTrial& row) {
    return row.contender.backend == backend && row.contender.algorithm == algorithm;
  });
  return found == comparison.rows.end() ? SearchTrial() : *found;
}

std::string describe_gains(const Comparison& comparison) {
  const SearchTrial plain = trial_of(comparison, Backend::reference, Algorithm::minmax);
  const SearchTrial pruned = trial_of(comparison, Backend::reference, Algorithm::alpha_beta);
  const SearchTrial bitboard = trial_of(comparison, Backend::bitboard, Algorithm::minmax);
  const SearchTrial bitboard_pruned = trial_of(comparison, Backend::bitboard, Algorithm::alpha_beta);
  const SearchTrial ordered = trial_of(comparison, Backend::bitboard, Algorithm::ordered);
  const std::optional<SearchTrial>& without_table = comparison.without_table;
  return describe_gain("pruning, on the reference:", plain, pruned) +
         describe_gain("pruning, on bitboards:", bitboard, bitboard_pruned) +
         describe_gain("bitboards, for minmax:", plain, bitboard) +
         describe_gain("bitboards, for alpha-beta:", pruned, bitboard_pruned) +
         describe_gain("ordering, with no table:", bitboard_pruned, without_table.value_or(ordered)) +
         (without_table ? describe_gain("the table, on top of ordering:", *without_table, ordered) : "");
}

std::string describe_agreement(const Comparison& comparison, const std::vector<SearchTrial>& trials, MoveOrder order) {
  if (!comparison.agree) return "Too few rows ran to compare them.";
  const bool by_move = order == MoveOrder::list;
  if (!*comparison.agree) {
    return styled(Style::red, fmt::format("The rows DISAGREE on the value{}.", by_move ? " or the move" : ""));
  }
  const auto ran =
      std::count_if(trials.begin(), trials.end(), [](const SearchTrial& row) { return row.result.has_value(); });
  return styled(Style::green, fmt::format("The {} rows that ran agree on the value{}.", ran,
                                          by_move ? " and the move" : "; the order may change the move"));
}

}  // namespace

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison) {
  const std::vector<SearchTrial> trials = all_trials(comparison);
  const auto& weights = std::get<EvaluationWeights>(setting.options.evaluation);
  return fmt::format(
      "{}; depth {}{}, {}, 1 thread\n{}\n{}{}\n", describe(setting.position), comparison.depth,
      describe_variation(setting.options.order, weights == EvaluationWeights{} ? std::nullopt : std::optional(weights)),
      describe_kernel(setting.engine), table_of_trials(trials), describe_gains(comparison),
      describe_agreement(comparison, trials, setting.options.order));
}

std::string sweep_as_text(const Position& position, const std::vector<Comparison>& sweep) {
  constexpr std::string_view figures = " {:>12} {:>9}";
  std::vector<Algorithm> algorithms;
  std::string heading = "depth value";
  for (const SearchTrial& row : sweep.front().rows) {
    if (row.contender.backend != Backend::bitboard) continue;
    heading += fmt::format(figures, to_string(algorithms.emplace_back(row.contender.algorithm)), "time");
  }
  std::string text = fmt::format("Summary for the {}: nodes and time on bitboards\n{}\n", describe(position),
                                 styled(Style::bold, heading));
  for (const Comparison& comparison : sweep) {
    std::string value = "-", cells;
    for (const Algorithm algorithm : algorithms) {
      const SearchTrial trial = trial_of(comparison, Backend::bitboard, algorithm);
      if (trial.result) value = signed_text(trial.result->value);
      cells += trial.result ? fmt::format(figures, trial.result->nodes, format_time(trial.seconds))
                            : fmt::format(figures, "skipped", "-");
    }
    text += fmt::format("{:>5} {:>5}{}{}\n", comparison.depth, value, cells,
                        comparison.agree == false ? styled(Style::red, "  DISAGREE") : "");
  }
  return text;
}

}  // namespace othorro::cli
