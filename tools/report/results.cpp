#include "report/results.hpp"

#include "othorro/notation.hpp"
#include "report/phrases.hpp"

namespace othorro {
inline namespace report {
namespace {

Json tally_as_json(const Tally& tally) {
  return Json().set("first_wins", tally.wins).set("second_wins", tally.losses).set("draws", tally.draws);
}

}  // namespace

std::string status_name(Status status) {
  return status == Status::play ? "play" : status == Status::pass ? "pass" : "over";
}

Json place_as_json(int number, const Position& position) {
  return Json().set("position", number).set("size", position.size()).set("topology", topology_name(position));
}

Json position_as_json(int number, const Position& position) {
  return place_as_json(number, position).set("board", board_string(position)).set("side", position.side());
}

Json values_as_json(const std::vector<MoveValue>& values) {
  Json json;
  for (const MoveValue& entry : values) json.set(to_string(entry.move), entry.value);
  return json;
}

Json search_as_json(const SearchResult& result) {
  Json json;
  json.set("depth", result.depth).set("value", result.value).set("best_move", result.best_move);
  return json.set("pv", result.pv).set("nodes", result.nodes);
}

Json selective_as_json(const SelectiveResult& result) {
  Json json = search_as_json(result);
  return json.set("exact", result.is_exact())
      .set("confidence", result.confidence)
      .set("reaches_end", result.reaches_end);
}

Json solution_as_json(const Solution& solution) {
  Json json;
  json.set("score", solution.score).set("winner", solution.winner).set("best_move", solution.best_move);
  return json.set("first_best", solution.first_best).set("pv", solution.pv).set("nodes", solution.nodes);
}

Json match_as_json(const MatchReport& played) {
  const MatchStatistics& match = played.statistics;
  const auto interval = [](const Estimate& estimate) { return std::vector{estimate.low, estimate.high}; };
  Json json;
  json.set("games", match.total.games()).merge(tally_as_json(match.total)).set("mean_margin", match.margin.value);
  json.set("margin_error", match.margin.error()).set("margin_interval", interval(match.margin));
  json.set("elo", match.elo.value).set("elo_error", match.elo.error()).set("elo_interval", interval(match.elo));
  json.set("black_wins", match.wins_of(Side::black)).set("white_wins", match.wins_of(Side::white));
  json.set("independent_pairs", match.independent_pairs);
  json.set("first_as_black", tally_as_json(match.as_black)).set("first_as_white", tally_as_json(match.as_white));
  json.set("complete", played.complete()).set("first", played.first).set("second", played.second);
  return json.set("first_seconds", played.first_seconds).set("second_seconds", played.second_seconds);
}

}  // namespace report
}  // namespace othorro
