// The rules, game files, and play.
#include <sstream>

#include "bindings/values.hpp"
#include "othorro/notation.hpp"
#include "othorro/records.hpp"
#include "othorro/rules.hpp"
#include "report/results.hpp"

namespace othorro::page {
namespace {

Topology topology_in(const val& request) { return request["flat"].isTrue() ? Topology::flat : Topology::torus; }

int index_of(Square square, int size) { return square.row * size + square.column; }

Json state_as_json(const Position& position) {
  Json moves = Json::array();
  for (const Square move : rules::legal_moves(position)) moves.append(index_of(move, position.size()));
  const Status status = rules::status(position);
  Json state;
  state.set("board", board_string(position)).set("side", position.side()).set("legal", moves);
  return state.set("status", status_name(status))
      .set("winner", status == Status::over ? Json(winner(position)) : nullptr);
}

Json turn_as_json(const Position& before, Move move) {
  Json flips = Json::array(), rings = Json::array();
  for (const Square flip : rules::flips(before, move)) flips.append(index_of(flip, before.size()));
  for (const auto [rows, columns] : rules::rings(before, move)) rings.append(std::vector{rows, columns});
  const Json square = move.is_pass() ? nullptr : Json(index_of(move.square(), before.size()));
  return Json().set("name", move).set("square", square).set("flips", flips).set("rings", rings);
}

}  // namespace

Json answer_start(const val& request) {
  return game_as_json(Position::start(number_in(request, "size"), topology_in(request)), {});
}

Json answer_replay(const val& request) {
  const Game game = game_in(request);
  Position position = game.start();
  Json states = Json::array().append(state_as_json(position).set("turn", nullptr));
  for (const Move move : game.moves()) {
    const Json turn = turn_as_json(position, move);
    position = rules::play(position, move);
    states.append(state_as_json(position).set("turn", turn));
  }
  return game_as_json(game.start(), game.moves()).set("states", states);
}

Json answer_read(const val& request) {
  constexpr int most_entries = 500;
  const Engine engine;
  std::istringstream file(text_in(request, "bytes"));
  RecordOptions options{.size = number_in(request, "size"), .default_topology = topology_in(request)};
  if (request["overrules"].isTrue()) options.topology = options.default_topology;
  RecordReader reader(engine, file, options);
  Json games = Json::array();
  std::vector<std::string> notes;
  for (int entries = 0;; ++entries) {
    try {
      const std::optional<GameRecord> record = reader.next();
      if (!record) break;
      const auto& [black, white] = record->players;
      const std::string players = black || white ? ": " + black.value_or("?") + " against " + white.value_or("?") : "";
      if (entries < most_entries)
        games.append(game_as_json(record->start, record->moves).set("title", record->place + players));
      for (const std::string& note : record->notes) notes.push_back(record->place + ": " + note);
    } catch (const Error& error) {
      notes.emplace_back(error.what());
    }
    if (entries < most_entries) continue;
    notes.insert(notes.begin(), "only the first " + std::to_string(most_entries) + " entries are read");
    break;
  }
  return Json().set("games", games).set("notes", notes);
}

Json answer_choose(const val& request) {
  const std::unique_ptr<Player> player = make_own_player(text_in(request, "player"), {page_engine});
  if (!player) throw Error("there is no such player");
  return player->choose(game_in(request), {});
}

Json answer_match(const val& request) {
  const int depth = number_in(request, "depth");
  const auto searcher = [depth](const char* name, const AnyEvaluation& evaluation) {
    return Contestant{name, [=](const PlayerOptions& share) { return make_searcher(name, depth, evaluation, share); }};
  };
  std::optional<Match> match;
  const auto so_far = [&] {
    const MatchReport played = match->report();
    return match_as_json(played).set("planned", played.planned_games);
  };
  match.emplace(searcher("yours", evaluation_in(request)), searcher("the specification's", EvaluationWeights{}),
                MatchOptions{.start = Game(game_in(request).start()),
                             .games = number_in(request, "games"),
                             .players = {{.hash_mib = 2}},
                             .on_game = [&](const GameResult&, const Game&) { tell(request, so_far()); }});
  match->play();
  return so_far();
}

}  // namespace othorro::page
