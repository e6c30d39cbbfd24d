// Minmax's buffers and sorted slices, on trees large enough to fill them.
#include <thread>
#include <tuple>
#include <utility>

#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using MinmaxBuffers = OnEachIsa;
RUN_ON_EACH_ISA(MinmaxBuffers);

// A caller's function of one position gets the plain search, which makes no buffers and is compared with the reference.
TEST_P(MinmaxBuffers, GiveThePlainSearchsValuesAndNodes) {
  for (unsigned seed = 0; seed < 32; ++seed) {
    const int size = 3 + static_cast<int>(seed % 16);
    const Topology topology = seed % 3 == 0 ? Topology::flat : Topology::torus;
    const Position position = made_up(size, seed < 16 ? 9 : 14, seed % 5, seed, topology);
    const int depth = seed < 16 ? 8 : 4;
    const Engine kernels = engine();
    const Evaluation same = [&](Side player, const Position& leaf, Side to_move) {
      return (player == to_move ? 1 : -1) * kernels.evaluate(leaf);
    };
    SearchOptions options{.algorithm = Algorithm::minmax, .all_moves = true, .always_slice = true};
    const SearchResult result = kernels.search(position, depth, options);
    options.evaluation = same;
    const SearchResult expected = kernels.search(position, depth, options);
    EXPECT_EQ(result.moves, expected.moves) << position;
    EXPECT_EQ(result.nodes, expected.nodes) << position;

    const EvaluationWeights weights{3, -2, 5};
    EXPECT_EQ(kernels
                  .search(position, depth,
                          {.algorithm = Algorithm::minmax, .all_moves = true, .weights = weights, .always_slice = true})
                  .moves,
              kernels.search(position, depth, {.all_moves = true, .weights = weights}).moves)
        << position;
  }
}

TEST_P(MinmaxBuffers, GiveTheSameOnSmallerTori) {
  for (const int size : {9, 12, 16, 20, 40}) {
    const Position position = played_out(size, size * size - 6, size, size % 4 == 0 ? Topology::flat : Topology::torus);
    int smallest = size;
    SearchOptions options{.algorithm = Algorithm::minmax,
                          .all_moves = true,
                          .weights = EvaluationWeights{2, 1, size % 8},
                          .on_smaller_board = [&](int used) { smallest = used; },
                          .always_slice = true};
    const SearchResult result = engine().search(position, size == 9 ? 4 : 6, options);
    EXPECT_LT(std::exchange(smallest, size), size);
    options.whole_board = true;
    const SearchResult expected = engine().search(position, result.depth, options);
    EXPECT_EQ(smallest, size);
    EXPECT_EQ(result.moves, expected.moves) << position;
    EXPECT_EQ(result.nodes, expected.nodes) << position;
  }
}

TEST(MinmaxOnThreads, GivesTheSameValuesLineAndNodes) {
  const Evaluation first_row = [](Side player, const Position& leaf, Side) {
    return leaf.at({0, 1}) == disc(player) ? 3 : leaf.count(disc(player));
  };
  const std::vector<std::tuple<Position, int, Evaluation>> cases{
      {Position::start(8), 9, {}},    {played_out(8, 30, 1), 5, {}}, {played_out(4, 11, 2), 14, {}},
      {played_out(12, 70, 3), 3, {}}, {Position::start(20), 7, {}},  {played_out(6, 14, 4), 4, first_row}};
  for (const auto& [position, depth, evaluation] : cases) {
    SearchOptions options{.algorithm = Algorithm::minmax, .evaluation = evaluation, .all_moves = true};
    const SearchResult alone = Engine().search(position, depth, options);
    options.threads = 3;
    const SearchResult shared = Engine().search(position, depth, options);
    EXPECT_EQ(std::tie(shared.moves, shared.pv, shared.nodes), std::tie(alone.moves, alone.pv, alone.nodes))
        << position;
  }
}

TEST(MinmaxOnThreads, UsesThemAndStops) {
  const std::thread::id caller = std::this_thread::get_id();
  const StopCheck on_a_helper = [&] { return std::this_thread::get_id() != caller; };
  EXPECT_THROW(std::ignore = Engine().search(Position::start(8), 16,
                                             {.algorithm = Algorithm::minmax, .stop = on_a_helper, .threads = 2}),
               Interrupted);
}

}  // namespace
}  // namespace othorro::testing
