// The ordered search, at depths that the reference cannot reach.
#include "support/engines.hpp"
#include "support/known_answers.hpp"

namespace othorro::testing {
namespace {

using Ordered = OnEachIsa;
RUN_ON_EACH_ISA(Ordered);

// A signature: it changes only when the search does.
TEST_P(Ordered, NodeCountsArePinned) {
  const Engine fixed = engine({.hash_mib = 1});
  EXPECT_EQ(fixed.search(Position::start(8), 11).nodes, 153635U);
  EXPECT_EQ(fixed.search(played_out(8, 36, 1), 8).nodes, 156344U);
  EXPECT_EQ(fixed.search(played_out(12, 100, 1), 5).nodes, 18504U);
  EXPECT_EQ(fixed.search(played_out(33, 1000, 1), 3).nodes, 1226U);
}

TEST_P(Ordered, EqualsAlphaBetaWithAnyTable) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const int size = 4 + static_cast<int>(seed % 6);
    const Topology topology = seed % 4 == 0 ? Topology::flat : Topology::torus;
    const Position position = played_out(size, size * size / (2 + seed % 3), seed, topology);
    const int depth = size <= 5 ? 12 : size <= 7 ? 7 : 6;
    const SearchResult expected = engine().search(position, depth, {.algorithm = Algorithm::alpha_beta});
    for (const std::size_t mib : {0, 1, 64}) {
      const SearchResult result = engine({.hash_mib = mib}).search(position, depth);
      EXPECT_EQ(result.value, expected.value) << position;
      EXPECT_EQ(result.best_move, expected.best_move) << position;
      EXPECT_EQ(seen_from_start(engine().evaluate(after_line(position, result.pv)), result.pv), result.value);
    }
  }
}

}  // namespace
}  // namespace othorro::testing
