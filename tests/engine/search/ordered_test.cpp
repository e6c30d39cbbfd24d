// The ordered search, at depths that the reference cannot reach.
#include <mutex>
#include <set>
#include <thread>

#include "support/engines.hpp"
#include "support/known_answers.hpp"

namespace othorro::testing {
namespace {

using Ordered = OnEachIsa;
RUN_ON_EACH_ISA(Ordered);

// A signature: it changes only when the search does.
TEST_P(Ordered, NodeCountsArePinned) {
  const Engine fixed = engine({.hash_mib = 1});
  EXPECT_EQ(fixed.search(Position::start(8), 11).nodes, 153487U);
  EXPECT_EQ(fixed.search(played_out(8, 36, 1), 8).nodes, 158292U);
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

TEST(OrderedThreads, ChangeNeitherTheValueNorTheMove) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const int size = std::array{6, 8, 8, 10}[seed % 4];
    const Position position =
        played_out(size, size * size * 2 / 3, seed, seed % 4 == 2 ? Topology::flat : Topology::torus);
    const int depth = size == 10 ? 5 : 8;
    const bool all_moves = seed % 3 == 0;
    const SearchResult expected = Engine().search(position, depth, {.all_moves = all_moves});
    const SearchResult result =
        Engine({.hash_mib = 1 + seed % 2 * 64}).search(position, depth, {.all_moves = all_moves, .threads = 3});
    EXPECT_EQ(result.value, expected.value) << position;
    EXPECT_EQ(result.best_move, expected.best_move) << position;
    EXPECT_EQ(result.moves, expected.moves) << position;
    EXPECT_EQ(seen_from_start(Engine().evaluate(after_line(position, result.pv)), result.pv), result.value);
  }
}

TEST(OrderedThreads, AreUsedOnlyWhenAskedFor) {
  for (const int threads : {1, 2}) {
    std::mutex mutex;
    std::set<std::thread::id> seen;
    const StopCheck until_all_are_seen = [&] {
      const std::scoped_lock lock(mutex);
      seen.insert(std::this_thread::get_id());
      return seen.size() == 2;
    };
    try {
      (void)Engine({.threads = 4})
          .search(Position::start(8), threads == 1 ? 11 : 40, {.stop = until_all_are_seen, .threads = threads});
    } catch (const Interrupted&) {
    }
    EXPECT_EQ(std::ssize(seen), threads);
  }
}

TEST(SearchProgress, RisesToOne) {
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
    std::vector<double> shares;
    (void)Engine().search(played_out(8, 40, 1), 5,
                          {.algorithm = algorithm, .on_progress = [&](double share) { shares.push_back(share); }});
    ASSERT_GT(shares.size(), 3U);
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_LT(shares.front(), 0.5);
    EXPECT_DOUBLE_EQ(shares.back(), 1);
  }
}

}  // namespace
}  // namespace othorro::testing
