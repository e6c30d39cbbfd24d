// A caller's function of many boards, beside the same function of one.
#include <gmock/gmock.h>

#include "othorro/annotation.hpp"
#include "othorro/search_tree.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// It is neither antisymmetric nor symmetric, and it has many ties.
int arbitrary(Side player, const Position& position, Side to_move) {
  unsigned hash = 2 * static_cast<unsigned>(player) + static_cast<unsigned>(to_move);
  for (const Cell cell : position.cells()) hash = hash * 2654435761U + static_cast<unsigned>(cell);
  return static_cast<int>((hash >> 8) % 11) - 5;
}

void arbitrary_of_many(const Leaves& leaves, std::span<int> values) {
  for (int board = 0; board < leaves.count(); ++board) {
    values[board] = arbitrary(leaves.player(), leaves.position(board), leaves.to_move());
  }
}

using FunctionsOfMany = OnEachIsa;
RUN_ON_EACH_ISA(FunctionsOfMany);

TEST_P(FunctionsOfMany, GiveTheValuesMovesAndNodesOfTheFunctionOfOne) {
  std::vector<std::pair<Position, int>> searches{{Position::start(8), 7},    {Position::start(4), 14},
                                                 {played_out(12, 80, 1), 3}, {played_out(24, 300, 1), 2},
                                                 {Position::start(40), 5},   {Position(5), 3}};
  for (unsigned seed = 0; seed < 60; ++seed) {
    const int size = std::array{3, 5, 8, 9, 17, 33}[seed % 6];
    searches.emplace_back(made_up(size, 7, seed % 4, seed, seed % 5 == 0 ? Topology::flat : Topology::torus), seed % 7);
  }
  for (const auto& [position, depth] : searches) {
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
      SearchOptions options{.algorithm = algorithm, .evaluation = arbitrary, .all_moves = depth % 2 == 0};
      const SearchResult expected = engine().search(position, depth, options);
      set_evaluation(options, arbitrary_of_many);
      const SearchResult result = engine().search(position, depth, options);
      EXPECT_EQ(result.value, expected.value) << position;
      EXPECT_EQ(result.best_move, expected.best_move) << position;
      EXPECT_EQ(result.moves, expected.moves) << position;
      EXPECT_TRUE(algorithm == Algorithm::ordered || result.nodes == expected.nodes) << position;
      const Position end = after_line(position, result.pv);
      EXPECT_EQ(arbitrary(position.side(), end, end.side()), result.value) << position;
    }
  }
}

TEST(FunctionOfMany, RunsOnTheReferenceOnThreadsAndInAnyOrder) {
  const Position position = played_out(6, 12, 3);
  const SearchResult expected = reference_engine().search(position, 9, {.evaluation = arbitrary});
  const SearchResult same = reference_engine().search(position, 9, {.batch_evaluation = arbitrary_of_many});
  EXPECT_EQ(same.pv, expected.pv);
  EXPECT_EQ(same.nodes, expected.nodes);
  EXPECT_EQ(Engine().search(position, 9, {.threads = 3, .batch_evaluation = arbitrary_of_many}).value, expected.value);

  // Deep enough for the true values to come from the ordered search, at odd plies and at even ones.
  const Position small = played_out(4, 10, 1);
  const SearchOptions by_value{.order = MoveOrder::best_first, .batch_evaluation = arbitrary_of_many};
  EXPECT_EQ(search_tree(Engine(), small, 10, by_value).result.nodes,
            reference_engine().search(small, 10, {.evaluation = arbitrary, .order = MoveOrder::best_first}).nodes);
}

TEST(FunctionOfMany, SeesEachBoardAlikeInAllThreeWays) {
  int boards = 0;
  const auto compare = [&](const Leaves& leaves, std::span<int> values) {
    const int size = leaves.size();
    std::vector<std::int8_t> cells(leaves.count() * size * size);
    leaves.write_cells(cells);
    ASSERT_EQ(std::ssize(values), leaves.count());
    for (int board = 0; board < leaves.count(); ++board, ++boards) {
      const Position position = leaves.position(board);
      ASSERT_EQ(position.side(), leaves.to_move());
      for (int at = 0; at < size * size; ++at) {
        const Cell cell = position.cells()[at];
        const int own = cell == disc(leaves.player()) ? 1 : -1;
        ASSERT_EQ(cells[board * size * size + at], cell == Cell::empty ? 0 : cell == Cell::wall ? 2 : own);
        const int bit = at / size * leaves.stride() + at % size;
        for (const Side side : {Side::black, Side::white}) {
          ASSERT_EQ((leaves.discs(board, side)[bit / 64] >> bit % 64 & 1) != 0, cell == disc(side));
        }
      }
    }
    cells.pop_back();
    EXPECT_THROW(leaves.write_cells(cells), Error);
    EXPECT_THROW((void)leaves.position(leaves.count()), Error);
  };
  for (const int size : {2, 3, 7, 8, 9, 16, 17, 33, 64}) {
    for (const int depth : {1, 2}) {
      (void)Engine().search(made_up(size, 5, size / 2, size + depth), depth, {.batch_evaluation = compare});
    }
  }
  EXPECT_GT(boards, 50);
}

struct Calls {
  std::uint64_t calls = 0;
  std::uint64_t boards = 0;
};

/// With the specification's evaluation.
Calls calls_from_the_start(const Engine& engine, Algorithm algorithm, int depth) {
  Calls made;
  const auto counting = [&](const Leaves& leaves, std::span<int> values) {
    ++made.calls;
    made.boards += leaves.count();
    for (int board = 0; board < leaves.count(); ++board) {
      values[board] = (leaves.to_move() == leaves.player() ? 1 : -1) * engine.evaluate(leaves.position(board));
    }
  };
  (void)engine.search(Position::start(8), depth, {.algorithm = algorithm, .batch_evaluation = counting});
  return made;
}

TEST_P(FunctionsOfMany, GetLargeBatchesAndFewNeedlessBoards) {
  const Calls minmax = calls_from_the_start(engine(), Algorithm::minmax, 8);
  EXPECT_GE(minmax.boards, 500 * minmax.calls);
  EXPECT_EQ(calls_from_the_start(engine(), Algorithm::ordered, 1).calls, 1U);

  std::uint64_t needed = 0;
  const Evaluation counting = [&](Side player, const Position& position, Side to_move) {
    ++needed;
    return (player == to_move ? 1 : -1) * engine().evaluate(position);
  };
  (void)engine().search(Position::start(8), 10, {.algorithm = Algorithm::alpha_beta, .evaluation = counting});
  const Calls alpha_beta = calls_from_the_start(engine(), Algorithm::alpha_beta, 10);
  EXPECT_GE(alpha_beta.boards, 20 * alpha_beta.calls);
  EXPECT_LE(alpha_beta.boards, 6 * needed);
}

TEST(FunctionOfOne, IsAskedJustAsTheReferenceAsksIt) {
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta}) {
    const auto asked_by = [&](const Engine& engine) {
      std::vector<Position> asked;
      const Evaluation listing = [&](Side player, const Position& position, Side to_move) {
        asked.push_back(position);
        return arbitrary(player, position, to_move);
      };
      (void)engine.search(made_up(9, 7, 1, 5), 5, {.algorithm = algorithm, .evaluation = listing});
      return asked;
    };
    EXPECT_EQ(asked_by(Engine()), asked_by(reference_engine()));
  }
}

TEST(FunctionOfMany, FaultsAreErrorsAndExceptionsComeOutAsThemselves) {
  const Position start = Position::start(8, Topology::flat);
  const auto search = [&](const SearchOptions& options) { return Engine().search(start, 4, options); };
  const BatchEvaluation too_large = [](const Leaves&, std::span<int> values) { values.back() = -max_evaluation - 1; };
  EXPECT_THAT([&] { search({.batch_evaluation = too_large}); }, ThrowsMessage<Error>(HasSubstr("out of range")));
  EXPECT_THROW(search({.batch_evaluation = [](const Leaves&, std::span<int>) { throw std::bad_cast(); }}),
               std::bad_cast);
  for (SearchOptions options : std::vector<SearchOptions>{
           {.evaluation = arbitrary}, {.weights = EvaluationWeights{}}, {.learned = true}, {.play_to_win = true}}) {
    options.batch_evaluation = arbitrary_of_many;
    EXPECT_THROW(search(options), Error);
  }
}

TEST(Annotation, TakesAnyEvaluationAndPrefersTheLearnedOne) {
  Engine engine;
  Game game(Position::start(8, Topology::flat));
  for (int ply = 0; ply < 3; ++ply) game.play(engine, engine.turns(game.position()).back());
  const Position before = after_line(game.start(), {game.moves()[0], game.moves()[1]});
  const auto last_value = [&](const std::optional<AnyEvaluation>& evaluation) {
    const AnnotationOptions options{.time = std::chrono::milliseconds(1), .depth = 3, .evaluation = evaluation};
    return annotate_game(engine, game, options).back().value;
  };
  EXPECT_EQ(last_value(std::nullopt), engine.search(before, 3, {.learned = true}).value);
  EXPECT_EQ(last_value(EvaluationWeights{0, 5, 0}), engine.search(before, 3, {.weights = {{0, 5, 0}}}).value);
  EXPECT_EQ(last_value(arbitrary), engine.search(before, 3, {.evaluation = arbitrary}).value);
  EXPECT_EQ(last_value(arbitrary_of_many), last_value(arbitrary));
  EXPECT_TRUE(std::holds_alternative<EvaluationWeights>(annotation_evaluation(reference_engine(), game)));
  EXPECT_THROW(annotate_game(engine, Game(Position::start(4)), {.evaluation = UseLearned{}}), Error);
}

}  // namespace
}  // namespace othorro::testing
