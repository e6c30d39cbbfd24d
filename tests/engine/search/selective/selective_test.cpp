// The selective search, on classic Othello and on tori.
#include <gmock/gmock.h>

#include "bitboard/isa/dispatch.hpp"
#include "othorro/reader.hpp"
#include "search/selective/selective_root.hpp"
#include "search/solve/tactics.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

Position classic_game(int empties, unsigned seed) { return played_out(8, empties, seed, Topology::flat); }

/// Plain negamax, in which a pass takes no ply.
int full_value(const Engine& engine, const Position& position, int depth) {
  const std::vector<Move> turns = engine.turns(position);
  if (depth == 0 || turns.empty()) return engine.search(position, 0, {.learned = true}).value;
  int best = -max_evaluation;
  for (const Move move : turns) {
    best = std::max(best, -full_value(engine, engine.play(position, move), move.is_pass() ? depth : depth - 1));
  }
  return best;
}

constexpr int max_forecast = ClassicNetwork::max_forecast;

struct RootResult {
  std::vector<MoveValue> moves;
  std::uint64_t nodes = 0;
};

RootResult deepen(Isa isa, const ProbCut& probcut, const Position& position, int depth, int lines) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    RootResult result;
    const auto kernels = make_kernels(isa, shape, *shape.model());
    const auto endgame = kernels->make_endgame();
    const EndgamePlan plan = feature_tactics(shape).endgame;
    SelectiveTable<Stride> table(1 << 20);
    Pacer pacer({}, 8);
    SelectiveSearch<Stride> search({*kernels, probcut, *endgame, plan, table, pacer, result.nodes});
    SelectiveRoot<Stride> root(search, to_board<Stride>(position));
    for (int step = 1; step <= depth; ++step) root.search(step, lines);
    for (const auto& move : root.moves()) result.moves.push_back({move_at<Stride>(move.square), move.value});
    return result;
  });
}

using Selective = OnEachIsa;
RUN_ON_EACH_ISA(Selective);

// Made-up boards have passes and wipe-outs.
TEST_P(Selective, WithNoProbCutItIsNegamax) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const int empties = 6 + static_cast<int>(seed);
    const Position position =
        seed % 2 == 0 ? classic_game(empties, seed) : made_up(8, empties, 0, seed, Topology::flat);
    if (engine().status(position) != Status::play) continue;
    const int depth = empties < 14 ? 4 : 3;
    std::vector<int> expected;
    for (const Move move : engine().turns(position)) {
      expected.push_back(-full_value(engine(), engine().play(position, move), depth - 1));
    }
    std::ranges::sort(expected, std::greater());
    const int lines = 1 + static_cast<int>(seed % 3);
    const RootResult found = deepen(GetParam(), {}, position, depth, lines);
    for (int line = 0; line < std::min<int>(lines, expected.size()); ++line) {
      EXPECT_EQ(found.moves[line].value, expected[line]) << position;
    }
  }
}

TEST_P(Selective, WithNoProbCutTheEndOfTheGameIsExact) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const int empties = 1 + static_cast<int>(seed / 3);
    const Position position =
        seed % 2 == 0 ? classic_game(empties, seed) : made_up(8, empties, 0, seed, Topology::flat);
    if (engine().status(position) == Status::over) continue;
    EXPECT_EQ(deepen(GetParam(), {}, position, position.count(Cell::empty), 1).moves.front().value,
              learned_per_disc * engine().solve(position).score)
        << position;
  }
}

TEST_P(Selective, OnATorusWithNoProbCutItIsNegamax) {
  for (unsigned seed = 0; seed < 42; ++seed) {
    const int size = std::array{5, 6, 8, 9, 12, 17, 33}[seed % 7], empties = 3 + static_cast<int>(seed / 4);
    const Position position =
        seed % 2 == 0 && size < 33 ? played_out(size, empties, seed) : made_up(size, empties, 0, seed);
    if (engine().status(position) != Status::play) continue;
    EXPECT_EQ(deepen(GetParam(), {}, position, 3, 1).moves.front().value, full_value(engine(), position, 3))
        << position;
    if (empties > 9) continue;
    const SelectiveResult ending = engine().search_selectively(position, {});
    EXPECT_TRUE(ending.is_exact());
    EXPECT_EQ(ending.value, learned_per_disc * engine().solve(position).score) << position;
  }
}

TEST_P(Selective, GivesTheSameOnEveryInstructionSet) {
  for (const Position& position : {classic_game(36, 1), played_out(8, 20, 1), played_out(10, 14, 1)}) {
    const SelectiveResult expected = Engine({.isa = Isa::portable}).search_selectively(position, {.depth = 8});
    const SelectiveResult found = engine().search_selectively(position, {.depth = 8});
    EXPECT_EQ(std::tie(found.value, found.pv, found.nodes), std::tie(expected.value, expected.pv, expected.nodes));
  }
}

TEST(SelectiveSearch, ProbCutSavesMostNodesAndLosesLittle) {
  std::uint64_t full_nodes = 0, pruned_nodes = 0;
  int error = 0;
  constexpr int positions = 10;
  for (unsigned seed = 0; seed < positions; ++seed) {
    const Position position = classic_game(44, seed);
    const RootResult full = deepen(Engine().isa(), {}, position, 7, 1);
    const RootResult pruned = deepen(Engine().isa(), ProbCut::of(*model_for(8, Topology::flat, false)), position, 7, 1);
    full_nodes += full.nodes;
    pruned_nodes += pruned.nodes;
    error += std::abs(full.moves.front().value - pruned.moves.front().value);
  }
  EXPECT_LT(3 * pruned_nodes, full_nodes);
  EXPECT_LT(error, positions * learned_per_disc);
}

TEST(SelectiveSearch, ConfidenceRisesAtTheEndOfTheGameUntilItIsNearlyAlwaysRight) {
  Engine engine;
  int right = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Position position = classic_game(14, seed);
    std::vector<int> confidences;
    const auto note = [&](const SelectiveResult& step) {
      EXPECT_EQ(step.reaches_end, step.depth == 14);
      if (step.reaches_end) confidences.push_back(step.confidence);
    };
    const SelectiveResult result = engine.search_selectively(position, {.on_result = note});
    EXPECT_THAT(confidences, ::testing::ElementsAre(86, 93, 97, 99, 99));
    right += result.value == learned_per_disc * Engine().solve(position).score ? 1 : 0;
  }
  EXPECT_GE(right, 28);
}

TEST(SelectiveSearch, IsExactOnSmallEndings) {
  Engine engine;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const int empties = 1 + static_cast<int>(seed % 10);
    const Position position = classic_game(empties, seed);
    const SelectiveResult result =
        engine.search_selectively(position, {.depth = empties, .lines = seed % 3 == 0 ? every_line : 1});
    const Solution solution = engine.solve(position, {.all_moves = true});
    ASSERT_TRUE(result.is_exact()) << position;
    ASSERT_EQ(result.value, learned_per_disc * solution.score) << position;
    for (const auto& [move, value] : result.moves) {
      EXPECT_THAT(solution.moves, ::testing::Contains(MoveValue{move, value / learned_per_disc})) << position;
    }
  }
}

TEST(SelectiveSearch, ItsTableChangesNoResultOfTheSolver) {
  Engine engine;
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Position position = classic_game(16, seed);
    engine.search_selectively(position, {.depth = 16, .lines = every_line});
    const Solution found = engine.solve(position, {.all_moves = true});
    EXPECT_EQ(found.moves, Engine().solve(position, {.all_moves = true}).moves) << position;
  }
}

TEST(SelectiveSearch, ItsTableLastsToTheNextMove) {
  const Position position = classic_game(40, 3);
  Engine engine;
  const Position next = engine.play(position, engine.search_selectively(position, {.depth = 10}).pv.front());
  EXPECT_LT(2 * engine.search_selectively(next, {.depth = 9}).nodes,
            Engine().search_selectively(next, {.depth = 9}).nodes);
}

TEST(SelectiveSearch, LinesAreLegalAndTheBestComesFirst) {
  for (const std::size_t hash_mib : {0, 4}) {
    Engine engine({.hash_mib = hash_mib});
    const Position position = classic_game(30, 5);
    const SelectiveResult result = engine.search_selectively(position, {.depth = 6, .lines = every_line});
    std::vector<Move> valued;
    for (const MoveValue& entry : result.moves) valued.push_back(entry.move);
    EXPECT_EQ(valued, engine.turns(position));
    EXPECT_TRUE(std::ranges::is_sorted(result.lines, std::greater(), &SelectiveLine::value));
    for (const SelectiveLine& line : result.lines) {
      EXPECT_NO_THROW(after_line(position, line.pv));
      EXPECT_THAT(result.moves, ::testing::Contains(MoveValue{line.pv.front(), line.value}));
    }
    EXPECT_EQ(result.best_move, result.lines.front().pv.front());
    EXPECT_EQ(engine.search_selectively(position, {.depth = 6, .lines = 2}).lines.size(), 2U);
  }
}

TEST(SelectiveSearch, SymmetricMovesHaveOneValue) {
  Engine engine;
  for (int depth = 1; depth <= 12; ++depth) {
    for (const int lines : {2, every_line}) {
      const SelectiveResult result =
          engine.search_selectively(Position::start(8, Topology::flat), {.depth = depth, .lines = lines});
      EXPECT_EQ(std::ssize(result.lines), std::min(lines, 4));
      EXPECT_EQ(result.lines.back().value, result.value) << "at depth " << depth;
    }
  }
}

// g6 e3 a3 a2 a5 takes White's last disc, through positions that the evaluation finds poor for Black.
TEST(SelectiveSearch, SeesAWipeOutThatProbCutWouldPrune) {
  Engine engine;
  const Position before =
      play_moves(engine, Position::start(8, Topology::flat), "d3c3b3d6c6b6e6d2d1f3a6c2g2f5c1b1a1").position;
  const Move blunder = Square{3, 0};
  const SelectiveResult winning = engine.search_selectively(engine.play(before, blunder), {.depth = 12});
  EXPECT_EQ(winning.best_move, Move(Square{5, 6}));
  EXPECT_EQ(winning.value, max_forecast);
  EXPECT_THAT(Engine().search_selectively(before, {.depth = 12, .lines = every_line}).moves,
              ::testing::Contains(MoveValue{blunder, -max_forecast}));
}

TEST(SelectiveSearch, PassesAndEndsTheGame) {
  Position position(8, Topology::flat);
  position.set({0, 0}, Cell::white);
  position.set({0, 1}, Cell::black);
  Engine engine;
  const SelectiveResult passing = engine.search_selectively(position, {.depth = 3});
  EXPECT_EQ(passing.best_move, Move::pass());
  EXPECT_EQ(passing.value, -64 * learned_per_disc);

  position.set({0, 1}, Cell::white);
  const SelectiveResult over = engine.search_selectively(position, {});
  EXPECT_EQ(over.best_move, std::nullopt);
  EXPECT_EQ(over.value, -64 * learned_per_disc);
}

TEST(SelectiveSearch, NoTimeGivesDepthOneAndAStopGivesNothing) {
  Engine engine;
  const Position position = classic_game(50, 1);
  EXPECT_EQ(engine.search_selectively(position, {.time = std::chrono::seconds(0)}).depth, 1);
  int checks = 0;
  EXPECT_THROW(engine.search_selectively(position, {.stop = [&] { return ++checks > 20; }}), Interrupted);
  EXPECT_EQ(engine.search_selectively(position, {.depth = 4}).depth, 4);
}

TEST(SelectiveSearch, IsRefusedWhereItDoesNotApply) {
  const auto expect_refusal = [](Engine engine, const Position& position, const SelectiveOptions& options,
                                 const char* cause) {
    EXPECT_THAT([&] { engine.search_selectively(position, options); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause)));
  };
  const Position start = Position::start(8, Topology::flat);
  expect_refusal(Engine(), Position::start(4), {.depth = 1}, "is a torus of 4x4");
  expect_refusal(reference_engine(), start, {.depth = 1}, "reference backend");
  expect_refusal(Engine(), start, {.depth = 0}, "depth 0");
  expect_refusal(Engine(), start, {.depth = 1, .lines = 0}, "1 line or more");
  expect_refusal(Engine(), start, {.time = std::chrono::seconds(-1)}, "0 or more seconds");
}

}  // namespace
}  // namespace othorro::testing
