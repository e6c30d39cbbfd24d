// The benchmark, comparisons and annotations.
#include "othorro/annotation.hpp"
#include "othorro/benchmark.hpp"
#include "othorro/comparison.hpp"
#include "othorro/reader.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using Benchmark = OnEachIsa;
RUN_ON_EACH_ISA(Benchmark);

// It changes only when a search, the solver or the list of jobs does. `othorro bench` prints the new one.
TEST_P(Benchmark, SignatureIsPinned) {
  const BenchmarkReport report = run_benchmark({.isa = GetParam(), .time = std::chrono::nanoseconds(1)});
  EXPECT_EQ(report.signature, "5ada05fb04b3ec54");
  EXPECT_EQ(report.rounds, 1);
}

TEST(SpeedChange, MustExceedTheNoiseOfBothRuns) {
  const BenchmarkReport baseline{.rows = {{"job", 100, 2.0, 0.1}}};
  const auto change = [&](double seconds, std::optional<double> noise) {
    return speed_change({"job", 100, seconds, noise}, baseline).value();
  };
  EXPECT_DOUBLE_EQ(change(1, 0).ratio, 2);
  EXPECT_EQ(change(2 * 1.24, 0.1).beyond_noise, false);
  EXPECT_EQ(change(2 * 1.26, 0.1).beyond_noise, true);
  EXPECT_EQ(change(2 / 1.24, 0.1).beyond_noise, false);
  EXPECT_EQ(change(2 / 1.26, 0.1).beyond_noise, true);
  EXPECT_EQ(change(1, std::nullopt).beyond_noise, std::nullopt);
  EXPECT_FALSE(change(1, 0).nodes_differ);
  EXPECT_TRUE(speed_change({"job", 99, 1}, baseline).value().nodes_differ);
  EXPECT_FALSE(speed_change({"other", 100, 1}, baseline));
}

TEST(BranchingFactor, IsThatOfAUniformTree) {
  EXPECT_NEAR(branching_factor(1 + 3 + 9 + 27, 3).value(), 3, 1e-9);
  EXPECT_NEAR(branching_factor(256, 255).value(), 1, 1e-9);
  EXPECT_NEAR(branching_factor(1, 4).value(), 0, 1e-9);
  EXPECT_FALSE(branching_factor(1, 0));
}

std::vector<Comparison> all_comparisons(const std::vector<Position>& positions, const ComparisonOptions& options) {
  std::vector<Comparison> all;
  compare_searches(positions, options, [&](const auto& set) { all.insert(all.end(), set.begin(), set.end()); });
  return all;
}

TEST(Comparison, GivesEachSearchsOwnNodesAtDepthsInAnyOrder) {
  const std::vector positions{played_out(4, 6, 2), played_out(3, 1, 2), played_out(4, 7, 3)};
  const EvaluationWeights weights{1, 0, -2};
  const std::vector<Comparison> all = all_comparisons(positions, {.depths = {4, 2, 0, 9},
                                                                  .orders = {MoveOrder::reverse, MoveOrder::killer},
                                                                  .evaluation = weights,
                                                                  .limit_seconds = 1e6});
  EXPECT_EQ(all.size(), 3U * 4 * 2);
  for (const Comparison& comparison : all) {
    EXPECT_EQ(comparison.agree, true);
    EXPECT_EQ(comparison.trials.size(), 6U);
    for (const auto& [contender, result, seconds, given_up] : comparison.trials) {
      const bool has_table = contender.kind != Contender::Kind::without_table;
      const Engine engine({.backend = contender.backend, .hash_mib = has_table ? default_hash_mib : 0});
      const MoveOrder order = contender.algorithm == Algorithm::alpha_beta ? comparison.order : MoveOrder::list;
      const SearchOptions search{.algorithm = contender.algorithm, .weights = weights, .order = order};
      EXPECT_EQ(result.value().nodes, engine.search(positions[comparison.place], comparison.depth, search).nodes);
    }
  }
  EXPECT_THROW(all_comparisons(positions, {.depths = {-1}}), Error);
  EXPECT_THROW(all_comparisons(positions, {.depths = {1}, .stop = [] { return true; }}), Interrupted);
}

Game random_game(const Position& start, unsigned seed) {
  const Engine engine;
  std::mt19937 random(seed);
  Game game(start);
  for (std::vector<Move> turns; !(turns = engine.turns(game.position())).empty();) {
    game.play(engine, turns[random() % turns.size()]);
  }
  return game;
}

TEST(Annotation, ExactLossesAreTheReferences) {
  Engine engine;
  Engine reference = reference_engine();
  int mistakes = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Topology topology = seed % 2 == 0 ? Topology::flat : Topology::torus;
    Game game = random_game(played_out(seed % 4 < 2 ? 4 : 6, 7, seed, topology), seed);
    if (seed % 3 == 0) game.rewind(engine, game.moves().size() / 2);
    Position position = game.start();
    for (const AnnotatedMove& move : annotate_game(engine, game, {.time = std::chrono::hours(1)})) {
      const Solution best = reference.solve(position);
      EXPECT_EQ(move.side, position.side());
      position = reference.play(position, move.move);
      const Solution after = reference.solve(position);
      EXPECT_TRUE(move.exact);
      EXPECT_EQ(move.best_move, best.best_move);
      EXPECT_EQ(move.value, best.score);
      EXPECT_EQ(move.loss, best.score + after.score);
      EXPECT_EQ(move.new_winner, after.winner == best.winner ? std::nullopt : std::optional(after.winner));
      mistakes += move.new_winner ? 1 : 0;
    }
    EXPECT_EQ(position, game.position());
  }
  EXPECT_GT(mistakes, 0);
}

// The solver has proved this game of the 6x6 torus perfect. Here it gets no time, so the evaluation judges every move.
TEST(Annotation, FindsNoMistakeInAPerfectGame) {
  Engine engine;
  Game game(Position::start(6));
  const std::string moves = "c1c6b6c2d1b5a5e6b3b4a3f2e1f1c3d3c5d6d5c4e5d4f6d2f4f3a4e4a6f5e3e2";
  for (const Move move : play_moves(engine, game.start(), moves).moves) game.play(engine, move);
  for (const AnnotatedMove& move : annotate_game(engine, game, {.time = std::chrono::nanoseconds(1), .depth = 6})) {
    EXPECT_FALSE(move.is_mistake) << move.move;
  }
}

TEST(Annotation, FallsBackOnASearchWhereTheSolverCannotGo) {
  Engine engine;
  Game game = random_game(Position::start(12), 1);
  game.rewind(engine, 8);
  Position position = game.start();
  int lost = 0;
  for (const AnnotatedMove& move : annotate_game(engine, game, {.depth = 3})) {
    const int best = reference_engine().search(position, 3, {.learned = true}).value;
    position = engine.play(position, move.move);
    EXPECT_FALSE(move.exact);
    EXPECT_EQ(move.loss, best + reference_engine().search(position, 2, {.learned = true}).value);
    lost += move.loss;
  }
  EXPECT_GT(lost, 0);
  EXPECT_THROW(annotate_game(engine, game, {.depth = 0}), Error);
  EXPECT_THROW(annotate_game(engine, game, {.stop = [] { return true; }}), Interrupted);
}

}  // namespace
}  // namespace othorro::testing
