// Minmax's buffers and sorted slices, on trees large enough to fill them.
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
    SearchOptions options{.algorithm = Algorithm::minmax, .all_moves = true};
    const SearchResult result = kernels.search(position, depth, options);
    options.evaluation = same;
    const SearchResult expected = kernels.search(position, depth, options);
    EXPECT_EQ(result.moves, expected.moves) << position;
    EXPECT_EQ(result.nodes, expected.nodes) << position;

    const EvaluationWeights weights{3, -2, 5};
    EXPECT_EQ(
        kernels.search(position, depth, {.algorithm = Algorithm::minmax, .all_moves = true, .weights = weights}).moves,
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
                          .on_smaller_board = [&](int used) { smallest = used; }};
    const SearchResult result = engine().search(position, size == 9 ? 4 : 6, options);
    EXPECT_LT(std::exchange(smallest, size), size);
    options.whole_board = true;
    const SearchResult expected = engine().search(position, result.depth, options);
    EXPECT_EQ(smallest, size);
    EXPECT_EQ(result.moves, expected.moves) << position;
    EXPECT_EQ(result.nodes, expected.nodes) << position;
  }
}

}  // namespace
}  // namespace othorro::testing
