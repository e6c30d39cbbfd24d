#include "render/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "othorro/notation.hpp"
#include "othorro/weights.hpp"
#include "render/analysis.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// The search without a table comes before the one that has it.
std::vector<SearchTrial> all_trials(const Comparison& comparison) {
  std::vector<SearchTrial> trials = comparison.rows;
  if (comparison.without_table) trials.insert(trials.end() - 1, *comparison.without_table);
  return trials;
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

std::string describe_gains(const Comparison& comparison) {
  const SearchTrial& plain = comparison.rows[0];
  const SearchTrial& pruned = comparison.rows[1];
  const SearchTrial& bitboard = comparison.rows[2];
  const SearchTrial& bitboard_pruned = comparison.rows[3];
  const SearchTrial& ordered = comparison.rows[4];
  const std::optional<SearchTrial>& without_table = comparison.without_table;
  return describe_gain("pruning, on the reference:", plain, pruned) +
         describe_gain("pruning, on bitboards:", bitboard, bitboard_pruned) +
         describe_gain("bitboards, for minmax:", plain, bitboard) +
         describe_gain("bitboards, for alpha-beta:", pruned, bitboard_pruned) +
         describe_gain("ordering, with no table:", bitboard_pruned, without_table.value_or(ordered)) +
         (without_table ? describe_gain("the table, on top of ordering:", *without_table, ordered) : "");
}

std::string describe_agreement(const Comparison& comparison, const std::vector<SearchTrial>& trials, MoveOrder order) {
  if (!comparison.agree) return "Too few rows ran to compare them; try a smaller depth.";
  const bool by_move = order == MoveOrder::list;
  if (!*comparison.agree) {
    return styled(Style::red, fmt::format("The rows DISAGREE on the value{}.", by_move ? " or the move" : ""));
  }
  const auto ran =
      std::count_if(trials.begin(), trials.end(), [](const SearchTrial& row) { return row.result.has_value(); });
  return styled(Style::green, fmt::format("The {} rows that ran agree on the value{}.", ran,
                                          by_move ? " and the move" : "; the order may change the move"));
}

Json trial_as_json(const SearchTrial& trial) {
  Json json;
  json.set("backend", to_string(trial.contender.backend)).set("algorithm", search_name(trial.contender));
  for (const char* key : {"value", "best_move", "nodes", "seconds", "branching"}) json.set(key, nullptr);
  if (const auto& result = trial.result) {
    json.set("value", result->value).set("best_move", result->best_move).set("nodes", result->nodes);
    json.set("seconds", trial.seconds).set("branching", branching_factor(*result));
  }
  return json.set("skipped", !trial.result);
}

/// From `value` to `skipped`. What JSON gives as null is empty.
std::string figures_as_csv(const SearchTrial& trial) {
  if (!trial.result) return ",,,,,true";
  const SearchResult& result = *trial.result;
  const std::optional<double> branching = branching_factor(result);
  return fmt::format("{},{},{},{:.9f},{},false", result.value, result.best_move ? to_string(*result.best_move) : "",
                     result.nodes, trial.seconds, branching ? fmt::format("{:.4f}", *branching) : "");
}

std::string evaluation_of(const ComparisonSetting& setting) {
  return to_string(setting.options.weights.value_or(EvaluationWeights{}));
}

const char* topology_of(const ComparisonSetting& setting) {
  return setting.position.topology() == Topology::flat ? "flat" : "torus";
}

}  // namespace

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison) {
  const std::vector<SearchTrial> trials = all_trials(comparison);
  return fmt::format("{}; depth {}{}, {}, 1 thread\n{}\n{}{}\n", describe(setting.position), comparison.depth,
                     describe_variation(setting.options.order, setting.options.weights),
                     describe_kernel(setting.engine), table_of_trials(trials), describe_gains(comparison),
                     describe_agreement(comparison, trials, setting.options.order));
}

Json comparison_as_json(const ComparisonSetting& setting, const Comparison& comparison) {
  Json rows = Json::array();
  for (const SearchTrial& row : comparison.rows) rows.append(trial_as_json(row));
  Json json;
  json.set("depth", comparison.depth).set("agree", comparison.agree).set("rows", rows);
  json.set("without_table", comparison.without_table ? trial_as_json(*comparison.without_table) : Json(nullptr));
  json.set("order", to_string(setting.options.order)).set("evaluation", evaluation_of(setting));
  json.set("isa", to_string(setting.engine.isa())).set("position", setting.number);
  return json.set("size", setting.position.size()).set("topology", topology_of(setting));
}

std::string comparison_as_csv(const ComparisonSetting& setting, const Comparison& comparison) {
  std::string text;
  for (const SearchTrial& trial : all_trials(comparison)) {
    text += fmt::format("{},{},{},{},{},\"{}\",{},{},{},{}\n", comparison.depth, to_string(trial.contender.backend),
                        search_name(trial.contender), figures_as_csv(trial), to_string(setting.options.order),
                        evaluation_of(setting), to_string(setting.engine.isa()), setting.number,
                        setting.position.size(), topology_of(setting));
  }
  return text;
}

}  // namespace othorro::cli
