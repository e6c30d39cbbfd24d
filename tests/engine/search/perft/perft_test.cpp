// Perft with threads, with a table, and at the edge of 64 bits.
#include <gmock/gmock.h>

#include <set>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/node_array.hpp"
#include "bitboard/symmetry.hpp"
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
      // Up to 16x16, a third ply is sliced too.
      for (const int depth : {2, 3}) {
        if (depth == 3 && size > 17) continue;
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

// Patches of every width, across the seams and near the edges, and some in two pieces.
TEST_P(PerftKernels, CountAlikeOnSmallerTori) {
  std::mt19937 random(2);
  std::set<int> smaller_sizes;
  for (int trial = 0; trial < 400; ++trial) {
    const int size = std::array{9, 10, 11, 12, 13, 16, 17, 33, 63}[trial % 9];
    const int width = 2 + trial % 8;
    Position position(size, trial % 5 == 0 ? Topology::flat : Topology::torus);
    const int down = static_cast<int>(random() % size), right = static_cast<int>(random() % size);
    for (int discs = 0; discs < 2 * width; ++discs) {
      const int row = down + static_cast<int>(random() % width), column = right + static_cast<int>(random() % width);
      position.set({row % size, column % size}, discs % 2 == 0 ? Cell::black : Cell::white);
    }
    const std::vector<WeightedPosition> twice{{position, 3}, {position, 4}};
    const std::uint64_t leaves =
        engine().perft(twice, 3, {.on_smaller_board = [&](int smallest) { smaller_sizes.insert(smallest); }});
    const auto never = [](int) { ADD_FAILURE() << "the whole board was asked for"; };
    EXPECT_EQ(leaves, engine().perft(twice, 3, {.whole_board = true, .on_smaller_board = never})) << position;
    EXPECT_EQ(leaves, 7 * (size > 17 ? engine() : reference_engine()).perft(position, 3)) << position;
  }
  EXPECT_THAT(smaller_sizes, ::testing::ElementsAre(8, 9, 10, 11, 12));
}

TEST(Perft, TheTableTurnsFlatBoardsOfEveryLayout) {
  for (const int size : {4, 6, 8, 10, 18, 34}) {
    Position position = Position::start(size, Topology::flat);
    EXPECT_EQ(Engine({.hash_mib = 64}).perft(position, 8), Engine().perft(position, 8)) << size;
    position.set({size / 2 - 2, size / 2}, Cell::wall);
    EXPECT_EQ(Engine({.hash_mib = 64}).perft(position, 7), Engine().perft(position, 7)) << size;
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

TEST(Symmetry, AFlatBoardSharesItsCanonicalFormWithItsEightImagesAlone) {
  for (const int size : {3, 6, 8, 9, 16, 20, 40}) {
    Position position = made_up(size, size * size, 0, size, Topology::flat);
    with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
      std::set<Board<Stride>> images, canonical;
      for (int image = 0; image < 8; ++image) {
        const Position before = position;
        for (int at = 0; at < size * size; ++at) {
          const int row = at / size, column = at % size;
          position.set(image % 2 == 0 ? Square{column, row} : Square{row, size - 1 - column}, before.cells()[at]);
        }
        images.insert(to_board<Stride>(position));
        canonical.insert(Symmetry<Stride>(shape.size).canonical_when_flat(to_board<Stride>(position)));
      }
      ASSERT_EQ(canonical.size(), 1U) << size;
      EXPECT_TRUE(images.contains(*canonical.begin())) << size;
    });
  }
}

TEST_P(PerftKernels, TurnABoardIntoOneOfItsImagesAndMostImagesAlike) {
  for (const int size : {7, 8}) {
    const auto kernels = make_kernels(GetParam(), Shape<8>(Position(size)));
    const Symmetry<8> symmetry(size);
    int apart = 0;
    for (unsigned seed = 0; seed < 500; ++seed) {
      const Board<8> board = to_board<8>(played_out(size, size * size - 8 - static_cast<int>(seed % 40), seed));
      const NodeArray<8> images(2);
      images.set_board(0, board);
      images.set_board(1, symmetry.canonical(board));
      if (!kernels->turn_alike(images, 2)) GTEST_SKIP() << "these kernels leave that to Symmetry";
      EXPECT_EQ(symmetry.canonical(images.board(0)), symmetry.canonical(board));
      apart += images.board(0) == images.board(1) ? 0 : 1;
    }
    EXPECT_LT(apart, 40);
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
