// The statistics of a perft's last ply, on the bitboards and on the reference; and the fields of a suite.
#include "othorro/perft_statistics.hpp"

#include <gmock/gmock.h>

#include <tuple>

#include "check/questions/question.hpp"
#include "check/questions/samples.hpp"
#include "othorro/notation.hpp"
#include "othorro/perft_suite.hpp"
#include "othorro/reader.hpp"

namespace othorro::verify {
namespace {

auto figures(const PerftStatistics& last) {
  return std::tuple(last.moves, last.passes, last.finished, last.rings, last.distinct);
}

TEST(PerftStatistics, EqualTheReferences) {
  PerftStatistics sum;
  for (const int size : {2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 33, 64}) {
    for (int index = 0; index < (size <= 9 ? 4 : 1) * board_kinds; ++index) {
      const Position position = random_position(3, size, index, Terrain::mixed);
      for (int depth = 1; depth <= 6 && Engine().perft(position, depth) * size * size <= 30'000; ++depth) {
        const PerftStatistics plain = perft_statistics(Engine(reference_options), position, depth);
        const PerftStatistics fast = perft_statistics(Engine({.threads = 1 + index % 3}), position, depth);
        ASSERT_EQ(figures(fast), figures(plain)) << to_string(position) << " at depth " << depth;
        ASSERT_EQ(fast.nodes(), Engine().perft(position, depth));
        sum.passes += fast.passes;
        sum.finished += fast.finished;
        sum.rings += size > 8 ? fast.rings : 0;
      }
    }
  }
  EXPECT_TRUE(sum.passes > 0 && sum.finished > 0 && sum.rings > 0);
}

TEST(PerftStatistics, AMoveThatClosesSeveralRingsCountsOnce) {
  EXPECT_EQ(perft_statistics(Engine(), parse_position("-OOOOOOOO X").position, 1).rings, 1U);
  EXPECT_EQ(perft_statistics(Engine(), parse_position("-OX------ X").position, 1).rings, 0U);
}

TEST(PerftStatistics, DistinctIsUnknownOnceItOutgrowsTheTable) {
  const Position start = Position::start(8, Topology::flat);
  for (const int threads : {1, 4}) {
    const Engine engine({.threads = threads, .hash_mib = 1});
    EXPECT_EQ(perft_statistics(engine, start, 6).distinct, 7092U);
    EXPECT_EQ(figures(perft_statistics(engine, start, 8)), figures({.moves = 390216}));
  }
  EXPECT_EQ(perft_statistics(Engine({.hash_mib = 0}), start, 2).distinct, std::nullopt);
}

TEST(PerftStatistics, StopsWhenAskedAndRefusesABadDepth) {
  EXPECT_THROW(perft_statistics(Engine({.threads = 2}), Position::start(8), 20, {.stop = [] { return true; }}),
               Interrupted);
  EXPECT_THROW(perft_statistics(Engine(), Position::start(8), -1), Error);
}

TEST(PerftFields, AreReadWithAnySpacing) {
  EXPECT_THAT(parse_perft_fields(";D1 4;  d2\t12 ;D0 18446744073709551615; \r"),
              testing::ElementsAre(ExpectedCount{1, 4}, ExpectedCount{2, 12}, ExpectedCount{0, ~std::uint64_t{0}}));
  EXPECT_THAT(parse_perft_fields(""), testing::IsEmpty());
}

TEST(PerftFields, ABadOneIsQuoted) {
  for (const std::string field :
       {"D3", "D3 x", "D3 -1", "D3 1,396", "D 3", "Dx 4", "D256 1", "3 56", "D1 4 D2 12", "D1 18446744073709551616"}) {
    EXPECT_THAT([&] { parse_perft_fields(";D1 4 ;" + field); },
                testing::ThrowsMessage<Error>(testing::HasSubstr('"' + field + '"')));
  }
}

}  // namespace
}  // namespace othorro::verify
