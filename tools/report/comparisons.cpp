#include "report/comparisons.hpp"

#include <algorithm>
#include <cmath>

#include "report/phrases.hpp"
#include "report/results.hpp"

namespace othorro {
inline namespace report {
namespace {

using Kind = Contender::Kind;

std::optional<std::uint64_t> nodes_of(const SearchTrial& trial) {
  if (!trial.result || trial.contender.kind == Kind::other_program) return std::nullopt;
  return trial.result->nodes;
}

std::optional<double> seconds_of(const SearchTrial& trial) {
  return trial.result ? std::optional(trial.seconds) : std::nullopt;
}

Json trial_as_json(const SearchTrial& trial) {
  const auto& result = trial.result;
  const std::optional<std::uint64_t> nodes = nodes_of(trial);
  Json json;
  json.set("backend", backend_name(trial.contender)).set("algorithm", search_name(trial.contender));
  json.set("value", result ? Json(result->value) : nullptr).set("best_move", result ? result->best_move : std::nullopt);
  json.set("nodes", nodes).set("seconds", seconds_of(trial));
  json.set("branching", result && nodes ? branching_factor(static_cast<double>(*nodes), result->depth) : std::nullopt);
  return json.set("skipped", !result);
}

Json setting_as_json(const ComparisonSetting& setting, MoveOrder order) {
  Json json;
  json.set("order", to_string(order)).set("evaluation", evaluation_name(setting.options.evaluation));
  return json.set("isa", to_string(Engine(setting.options.engine).isa()));
}

Json left_out_by(const Contender& contender) {
  return contender.kind == Kind::without_part ? Json(std::string(contender.left_out)) : nullptr;
}

Json minimal_nodes_of(const Comparison& comparison) {
  return nodes_of(*comparison.find(Backend::bitboard, Algorithm::alpha_beta, Kind::minimal_tree));
}

Quartiles quartiles_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const double below = values[static_cast<std::size_t>(place)],
                 above = values[static_cast<std::size_t>(std::ceil(place))];
    return below + (above - below) * (place - std::floor(place));
  };
  return {quantile(0.25), quantile(0.5), quantile(0.75)};
}

void set_quartiles(Json& json, const std::string& key, const std::optional<Quartiles>& figures, bool for_table) {
  const auto figure = [&](int at) { return figures ? Json(figures->at(at)) : nullptr; };
  if (for_table) {
    json.set(key, figure(1)).set(key + "_q1", figure(0)).set(key + "_q3", figure(2));
  } else {
    json.set(key, figures ? Json(std::vector(figures->begin(), figures->end())) : nullptr);
  }
}

Json figures_as_json(const SummaryRow& row, bool for_table) {
  Json json;
  set_quartiles(json, "nodes", row.nodes, for_table);
  set_quartiles(json, "seconds", row.seconds, for_table);
  return json;
}

}  // namespace

Json comparison_as_json(const ComparisonSetting& setting, const Comparison& comparison) {
  Json rows = Json::array(), parts = Json::array(), without_table = nullptr;
  for (const SearchTrial& trial : comparison.trials) {
    const Kind kind = trial.contender.kind;
    if (kind == Kind::usual || kind == Kind::other_program) rows.append(trial_as_json(trial));
    if (kind == Kind::without_table) without_table = trial_as_json(trial);
    if (kind == Kind::without_part) {
      parts.append(Json()
                       .set("left_out", left_out_by(trial.contender))
                       .set("nodes", nodes_of(trial))
                       .set("seconds", seconds_of(trial)));
    }
  }
  Json json;
  json.set("depth", comparison.depth)
      .set("agree", comparison.agree)
      .set("rows", rows)
      .set("without_table", without_table);
  if (setting.options.minimal_tree) json.set("minimal_nodes", minimal_nodes_of(comparison));
  if (setting.options.parts) json.set("parts", parts);
  json.merge(setting_as_json(setting, comparison.order)).merge(position_as_json(setting.number, setting.position));
  return json.set("threads", setting.options.engine.threads);
}

std::vector<Json> comparison_as_rows(const ComparisonSetting& setting, const Comparison& comparison) {
  std::vector<Json> rows;
  for (const SearchTrial& trial : comparison.trials) {
    if (trial.contender.kind == Kind::minimal_tree) continue;
    Json& row = rows.emplace_back().set("depth", comparison.depth).merge(trial_as_json(trial));
    row.merge(setting_as_json(setting, comparison.order)).merge(place_as_json(setting.number, setting.position));
    row.set("threads", setting.options.engine.threads);
    if (setting.options.minimal_tree) row.set("minimal_nodes", minimal_nodes_of(comparison));
    if (setting.options.parts) row.set("left_out", left_out_by(trial.contender));
  }
  return rows;
}

std::vector<SummaryRow> summary_of(const std::vector<Comparison>& set) {
  std::vector<SummaryRow> rows;
  for (const SearchTrial& first : set.front().trials) {
    std::vector<double> nodes, seconds;
    for (const Comparison& comparison : set) {
      const SearchTrial& trial = comparison.trials[rows.size()];
      nodes.push_back(static_cast<double>(nodes_of(trial).value_or(0)));
      seconds.push_back(trial.seconds);
    }
    SummaryRow& row = rows.emplace_back(SummaryRow{first});
    if (nodes_of(first)) row.nodes = quartiles_of(nodes);
    if (first.result) row.seconds = quartiles_of(seconds);
  }
  return rows;
}

std::optional<bool> agreement_of(const std::vector<Comparison>& set) {
  const bool disagree = std::any_of(set.begin(), set.end(), [](const Comparison& each) { return each.agree == false; });
  return disagree ? false : set.front().agree;
}

std::vector<Json> summary_as_rows(const ComparisonSetting& setting, const std::vector<Comparison>& set,
                                  bool for_table) {
  const std::vector<SummaryRow> summary = summary_of(set);
  Json minimal, parts = Json::array();
  for (const SummaryRow& row : summary) {
    const Contender& contender = row.first.contender;
    if (contender.kind == Kind::minimal_tree) set_quartiles(minimal, "minimal_nodes", row.nodes, for_table);
    if (contender.kind == Kind::without_part) {
      parts.append(Json().set("left_out", left_out_by(contender)).merge(figures_as_json(row, false)));
    }
  }
  std::vector<Json> rows;
  for (const SummaryRow& row : summary) {
    const Contender& contender = row.first.contender;
    if (contender.kind == Kind::minimal_tree || (contender.kind == Kind::without_part && !for_table)) continue;
    Json& json =
        rows.emplace_back().set("size", setting.position.size()).set("topology", topology_name(setting.position));
    json.set("depth", set.front().depth).set("order", to_string(set.front().order));
    json.set("backend", backend_name(contender)).set("algorithm", search_name(contender));
    json.set("positions", std::uint64_t{set.size()}).merge(figures_as_json(row, for_table));
    json.set("skipped", !row.seconds)
        .set("agree", agreement_of(set))
        .merge(setting_as_json(setting, set.front().order));
    json.set("threads", setting.options.engine.threads).merge(minimal);
    if (setting.options.parts && for_table) json.set("left_out", left_out_by(contender));
    if (setting.options.parts && !for_table && contender == Contender{}) json.set("parts", parts);
  }
  return rows;
}

}  // namespace report
}  // namespace othorro
