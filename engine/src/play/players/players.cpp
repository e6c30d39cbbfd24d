// The engine's own players, and how they are made from their names.
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "base/core/printable.hpp"
#include "base/core/random.hpp"
#include "base/core/range.hpp"
#include "othorro/number.hpp"
#include "othorro/weights.hpp"
#include "play/players/best_player.hpp"

namespace othorro {
namespace {

/// The specification's `joue (minmax evalue P)`. It searches P plies below each of its moves, so P + 1 in all.
class SearchPlayer : public EnginePlayer {
 public:
  SearchPlayer(std::string_view name, const EngineOptions& engine, SearchOptions search, int plies_after_move)
      : EnginePlayer(name, engine), search_(std::move(search)), depth_(plies_after_move + 1) {}

  void check_board(const Position& position) const override { check_search(position, search_); }

 private:
  Square pick(const Game& game, const std::vector<Square>&, const ChooseOptions& options) override {
    SearchOptions search = search_;
    search.stop = options.stop;
    return engine_.search(game.position(), depth_, search).best_move->square();
  }

  SearchOptions search_;
  int depth_;
};

/// It keeps no state, so a game does not depend on which games the same thread played before.
class RandomPlayer : public EnginePlayer {
 public:
  RandomPlayer(std::string_view name, const EngineOptions& engine, std::uint64_t seed)
      : EnginePlayer(name, engine), seed_(seed) {}

 private:
  Square pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions&) override {
    return moves[Random(fingerprint(game.position(), seed_)).below(moves.size())];
  }

  std::uint64_t seed_;
};

/// The evaluation after the colon in "4:mobility=2,material=1", if there is a colon.
std::optional<AnyEvaluation> evaluation_in(std::string_view name, std::string_view argument) try {
  const std::size_t colon = argument.find(':');
  return colon == std::string_view::npos ? std::nullopt : std::optional(parse_evaluation(argument.substr(colon + 1)));
} catch (const Error& error) {
  refuse_player(name, error.what());
}

}  // namespace

void refuse_player(std::string_view name, const std::string& why) {
  throw Error("player \"" + printable(name) + "\": " + why);
}

std::unique_ptr<Player> make_searcher(std::string_view name, int plies_after_move, const AnyEvaluation& evaluation,
                                      const PlayerOptions& options) {
  check_range("the plies after a move", plies_after_move, 0, max_depth - 1);
  SearchOptions search;
  set_evaluation(search, evaluation);
  return std::make_unique<SearchPlayer>(name, options.engine, search, plies_after_move);
}

std::unique_ptr<Player> make_own_player(std::string_view name, const PlayerOptions& options) {
  const std::size_t colon = name.find(':');
  const std::string kind(name.substr(0, colon));
  const std::string_view argument = colon == std::string_view::npos ? "" : name.substr(colon + 1);
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) refuse_player(name, otherwise);
  };
  const bool has_ordered_search = options.engine.backend != Backend::reference;

  if (name == "greedy") {
    return std::make_unique<SearchPlayer>(name, options.engine, SearchOptions{.algorithm = Algorithm::minmax}, 0);
  }
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
    if (kind != to_string(algorithm)) continue;
    const auto plies = number_in(argument.substr(0, argument.find(':')), 0, max_depth - 1);
    require(plies.has_value(), "expected " + kind + ":P[:WEIGHTS], with P from 0 to " + std::to_string(max_depth - 1));
    require(has_ordered_search || algorithm != Algorithm::ordered,
            "the reference backend has no ordered search; alpha-beta:P plays the same moves");
    SearchOptions search{.algorithm = algorithm};
    if (const auto evaluation = evaluation_in(name, argument)) set_evaluation(search, *evaluation);
    return std::make_unique<SearchPlayer>(name, options.engine, search, *plies);
  }
  if (kind == "random") {
    const auto seed = number_in<std::uint64_t>(argument, 0, std::numeric_limits<std::uint64_t>::max());
    require(seed.has_value(), "expected random:SEED, with a whole SEED from 0 to 2^64 - 1");
    return std::make_unique<RandomPlayer>(name, options.engine, *seed);
  }
  if (kind == "best") {
    const auto seconds =
        number_in(argument.substr(0, argument.find(':')), std::numeric_limits<double>::min(), 86'400.0);
    require(seconds.has_value(), "expected best:SECONDS[:EVAL], with SECONDS above 0 and at most 86400");
    require(has_ordered_search, "the reference backend has no ordered search, which best needs");
    return std::make_unique<BestPlayer>(name, options.engine, Seconds(*seconds), evaluation_in(name, argument));
  }
  return nullptr;
}

}  // namespace othorro
