// Perft with threads, with a table, and at the edge of 64 bits.
#include <gmock/gmock.h>

#include <set>

#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using PerftKernels = OnEachIsa;
RUN_ON_EACH_ISA(PerftKernels);

// A batch of different positions, so that the bit-sliced kernels of every size meet the reference.
TEST_P(PerftKernels, EqualTheReferenceOnEverySize) {
  for (const Topology topology : {Topology::torus, Topology::flat}) {
    for (int size = min_size; size <= (topology == Topology::flat ? max_flat_size : max_size); ++size) {
      std::vector<WeightedPosition> batch;
      for (unsigned seed = 0; seed < 12; ++seed) {
        batch.push_back({made_up(size, 5, 0, 100 * size + seed, topology), seed + 1});
        if (size % 3 == 0) batch.back().position.set({1, 2}, Cell::wall);
      }
      // On 7x7 and 8x8, a third ply is sliced too.
      for (const int depth : {2, 3}) {
        if (depth == 3 && size > 9) continue;
        EXPECT_EQ(engine().perft(batch, depth), reference_engine().perft(batch, depth)) << "size " << size;
      }
    }
  }
}

// A few discs, anywhere on a large board: the sliced kernels skip most of its lines, and other ones in each batch.
TEST_P(PerftKernels, FindEveryMoveOnSparseBoards) {
  std::mt19937 random(1);
  for (const int size : {13, 14, 16, 20, 33, 35, 64}) {
    const Topology topology = size % 7 == 0 ? Topology::flat : Topology::torus;
    std::vector<WeightedPosition> batches;
    std::uint64_t leaves = 0;
    for (int batch = 0; batch < 4; ++batch) {
      const Position patch = made_up(4, 12, 0, random());
      const int down = static_cast<int>(random() % size), right = static_cast<int>(random() % size);
      Position position(size, topology);
      for (int at = 0; at < 16; ++at) {
        if (patch.cells()[at] == Cell::empty) continue;
        position.set({(down + at / 4) % size, (right + at % 4) % size}, random() % 2 == 0 ? Cell::black : Cell::white);
      }
      batches.insert(batches.end(), 512, {position});
      leaves += 512 * reference_engine().perft(position, 2);
      const SearchResult sliced = engine().search(position, 4, {.algorithm = Algorithm::minmax, .all_moves = true});
      EXPECT_EQ(sliced.moves, engine().search(position, 4, {.all_moves = true}).moves) << position;
    }
    EXPECT_EQ(engine().perft(batches, 2), leaves) << "size " << size;
    EXPECT_GT(leaves, 4 * 512U);
  }
}

TEST(Perft, ThreadsAndTablesOfAnySizeChangeNoCount) {
  const std::vector<std::pair<Position, int>> jobs{
      {Position::start(4), 30},  {Position::start(5), 10},  {Position::start(6, Topology::flat), 10},
      {played_out(8, 30, 1), 6}, {played_out(9, 60, 2), 5}, {made_up(7, 11, 3, 3), 9},
      {Position::start(20), 7},  {Position::start(40), 6}};
  for (const auto& [position, depth] : jobs) {
    const std::uint64_t plain = Engine().perft(position, depth);
    for (const int threads : {1, 5}) {
      for (const std::size_t mib : {0, 1, 64}) {
        EXPECT_EQ(Engine({.threads = threads, .hash_mib = mib}).perft(position, depth), plain)
            << position << " with " << threads << " threads and " << mib << " MiB";
      }
    }
  }
}

TEST(Perft, SmallCountsTakeOneThread) {
  const Engine engine({.threads = 4});
  for (const int size : {4, 8, 12, 64}) EXPECT_EQ(engine.perft_threads(Position::start(size), 6), 1);
  EXPECT_EQ(engine.perft_threads(played_out(8, 40, 1), 4), 1);
  EXPECT_EQ(engine.perft_threads(Position::start(8), 12), 4);
}

TEST(Perft, DivideAddsUp) {
  const Engine engine;
  const Position position = played_out(6, 20, 1);
  std::uint64_t total = 0;
  std::vector<Move> moves;
  for (const auto& [move, leaves] : engine.divide(position, 4)) {
    EXPECT_EQ(leaves, reference_engine().perft(engine.play(position, move), 3));
    moves.push_back(move);
    total += leaves;
  }
  EXPECT_EQ(moves, engine.turns(position));
  EXPECT_EQ(total, engine.perft(position, 4));
}

TEST(Perft, CountsNeverWrapOnAnyThread) {
  const Position start = Position::start(8);
  const Position finished(8);
  for (const int depth : {0, 1, 2, 3, 5, 7}) {
    const std::uint64_t leaves = Engine().perft(start, depth);
    std::vector<WeightedPosition> full{{start, (UINT64_MAX - 1) / leaves}, {finished, (UINT64_MAX - 1) % leaves + 1}};
    std::vector<WeightedPosition> over = full;
    ++over.back().multiplicity;
    for (const EngineOptions& options :
         {EngineOptions{}, {.threads = 3}, {.threads = 3, .hash_mib = 8}, {.backend = Backend::reference}}) {
      EXPECT_EQ(Engine(options).perft(full, depth), UINT64_MAX);
      EXPECT_THAT([&] { return Engine(options).perft(over, depth); },
                  ::testing::ThrowsMessage<Error>(::testing::HasSubstr("overflows")));
    }
  }
}

TEST(Perft, MultiplicitiesInTheTableNeverWrap) {
  // The four first moves are one position up to symmetry, and their weights would add up to exactly 0.
  const WeightedPosition heavy{Position::start(8), std::uint64_t{1} << 62};
  EXPECT_THROW((void)Engine({.hash_mib = 8}).perft({&heavy, 1}, 6), Error);
}

TEST(Perft, ProgressRisesToOne) {
  for (const std::size_t mib : {0, 1}) {
    std::vector<double> shares;
    (void)Engine({.hash_mib = mib}).perft(Position::start(8), 10, {.on_progress = [&](double s) {
                                            shares.push_back(s);
                                          }});
    ASSERT_GT(shares.size(), 100U);
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_NEAR(shares.back(), 1, 0.02);
  }
}

TEST(Frontier, IsDistinctAndStandsForTheWholeTree) {
  const Engine engine;
  for (const Position& root : {Position::start(4), Position::start(9), Position::start(4, Topology::flat)}) {
    for (const int plies : {0, 1, 6}) {
      std::vector<WeightedPosition> frontier;
      std::set<std::string> distinct;
      engine.frontier(root, plies, [&](const WeightedPosition& item) {
        frontier.push_back(item);
        distinct.insert(to_string(engine.canonical(item.position)));
      });
      EXPECT_EQ(distinct.size(), frontier.size());
      EXPECT_EQ(engine.perft(frontier, 3), engine.perft(root, plies + 3));
    }
  }
}

TEST(Frontier, RefusesToOutgrowItsMemory) {
  EXPECT_THAT([] { Engine({.hash_mib = 1}).frontier(Position::start(8), 9, [](const WeightedPosition&) {}); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("do not fit in 1 MiB")));
}

}  // namespace
}  // namespace othorro::testing
