// What a caller's own evaluation and positions cost, on the 8x8 torus.
#include <benchmark/benchmark.h>

#include <bit>
#include <numeric>
#include <random>

#include "othorro/batch.hpp"

namespace othorro::bench {
namespace {

// Both evaluations count discs.

int material_of_one(Side player, const Position& position, Side /*to_move*/) {
  return position.count(disc(player)) - position.count(disc(opponent(player)));
}

void material_of_many(const Leaves& leaves, std::span<int> values) {
  for (int board = 0; board < leaves.count(); ++board) {
    values[board] = std::popcount(leaves.discs(board, leaves.player())[0]) -
                    std::popcount(leaves.discs(board, opponent(leaves.player()))[0]);
  }
}

void callers_search(benchmark::State& state, Algorithm algorithm, int depth, const AnyEvaluation& evaluation) {
  SearchOptions options{.algorithm = algorithm};
  set_evaluation(options, evaluation);
  std::int64_t nodes = 0;
  while (state.KeepRunning())
    nodes += static_cast<std::int64_t>(Engine().search(Position::start(8), depth, options).nodes);
  state.SetItemsProcessed(nodes);
}

/// One random game's turns, passes included.
std::vector<Move> random_game(unsigned seed) {
  const Engine engine;
  std::mt19937 random(seed);
  std::vector<Move> game;
  Position position = Position::start(8);
  for (std::vector<Move> turns; !(turns = engine.turns(position)).empty();) {
    position = engine.play(position, game.emplace_back(turns[random() % turns.size()]));
  }
  return game;
}

/// Lists the turns and plays one, through whole games.
void callers_steps_of_one(benchmark::State& state) {
  const Engine engine;
  std::vector<std::vector<Move>> games(256);
  for (unsigned seed = 0; seed < games.size(); ++seed) games[seed] = random_game(seed);
  std::int64_t steps = 0;
  for (std::size_t game = 0; state.KeepRunning(); game = (game + 1) % games.size()) {
    Position position = Position::start(8);
    for (const Move turn : games[game]) {
      benchmark::DoNotOptimize(engine.turns(position));
      position = engine.play(position, turn);
    }
    steps += std::ssize(games[game]);
  }
  state.SetItemsProcessed(steps);
}

/// The first 60 turns of 4096 different games. With `writes`, it also writes the discs and legal actions of each step.
void callers_steps_of_many(benchmark::State& state, bool writes) {
  constexpr std::size_t games = 4096, plies = 60;
  Batch batch(Position::start(8), games);
  std::vector actions(plies, std::vector<int>(games));
  for (unsigned seed = 0; seed < games; ++seed) {
    const std::vector<Move> game = random_game(seed);
    for (std::size_t ply = 0; ply < std::min(plies, game.size()); ++ply) {
      const auto [row, column] = game[ply].square();
      actions[ply][seed] = game[ply].is_pass() ? batch.pass_action() : row * batch.size() + column;
    }
  }
  std::vector<std::size_t> all(games);
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::uint8_t> discs(games * 128), masks(games * 65);
  while (state.KeepRunning()) {
    batch.set(all, Position::start(8));
    for (const std::vector<int>& turns : actions) {
      batch.play(turns);
      if (writes) batch.write_discs(discs), batch.write_legal_actions(masks);
    }
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(games * plies));
}

BENCHMARK_CAPTURE(callers_search, minmax_of_one, Algorithm::minmax, 8, material_of_one);
BENCHMARK_CAPTURE(callers_search, minmax_of_many, Algorithm::minmax, 8, material_of_many);
BENCHMARK_CAPTURE(callers_search, alpha_beta_of_one, Algorithm::alpha_beta, 10, material_of_one);
BENCHMARK_CAPTURE(callers_search, alpha_beta_of_many, Algorithm::alpha_beta, 10, material_of_many);
BENCHMARK(callers_steps_of_one);
BENCHMARK_CAPTURE(callers_steps_of_many, alone, false);
BENCHMARK_CAPTURE(callers_steps_of_many, written, true);

}  // namespace
}  // namespace othorro::bench
