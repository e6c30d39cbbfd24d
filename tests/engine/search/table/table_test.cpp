// The transposition table on its own, and the marks by which threads share a tree.
#include <gtest/gtest.h>

#include "search/table/table_team.hpp"

namespace othorro {
namespace {

constexpr std::size_t mib = std::size_t{1} << 20;

template <int Stride>
Board<Stride> board_number(Word number) {
  Board<Stride> board{};
  board.mover.words.front() = number;
  board.other.words.back() = ~number;
  return board;
}

/// Every field follows from the number, so that a record of another board, or a mixture of two, shows.
Record record_number(Word number) {
  return {static_cast<std::int32_t>(number), static_cast<std::int32_t>(3 * number),
          static_cast<std::uint16_t>(1 + number % 5), static_cast<std::uint16_t>(number % 64)};
}

auto fields(const Record& record) { return std::tuple(record.lower, record.upper, record.draft, record.move); }

template <int Stride>
void store(TranspositionTable<Stride>& table, Word number, const Record& record) {
  table.store(board_number<Stride>(number), board_number<Stride>(number).hash(), record);
}

template <int Stride>
std::optional<Record> find(const TranspositionTable<Stride>& table, Word number) {
  return table.find(board_number<Stride>(number), board_number<Stride>(number).hash());
}

TEST(Table, WithNoRoomFindsNothing) {
  TranspositionTable<8> table(1000, 0, false);
  store(table, 1, record_number(1));
  EXPECT_FALSE(find(table, 1));
  EXPECT_FALSE(table.crowded());
}

TEST(Table, TakesNoOtherBoardForOneWithTheSameHash) {
  TranspositionTable<16> table(1000, mib, false);
  Board<16> near = board_number<16>(7);
  near.other.words[2] = 1;
  table.store(board_number<16>(7), 0, record_number(7));
  EXPECT_TRUE(table.find(board_number<16>(7), 0));
  EXPECT_FALSE(table.find(near, 0));
  EXPECT_FALSE(table.find(Board<16>{}, 0));  // An unused entry is all zeros too.
}

TEST(Table, JoinsBoundsOfOneDraftAndPrefersTheDeeper) {
  TranspositionTable<8> table(1000, mib, false);
  store(table, 1, {2, 100, 4, 9});
  store(table, 1, {-100, 6, 4, Record::no_move});
  store(table, 1, {50, 50, 3, 1});
  EXPECT_EQ(fields(find(table, 1).value()), fields({2, 6, 4, 9}));
  store(table, 1, {-100, -8, 5, Record::no_move});
  EXPECT_EQ(fields(find(table, 1).value()), fields({-100, -8, 5, 9}));
}

TEST(Table, ABucketKeepsTheMostWorkAndTheLatest) {
  TranspositionTable<8> table(1000, mib, false);
  for (const std::uint16_t draft : {3, 9, 4, 2}) table.store(board_number<8>(draft), 0, {0, 0, draft, 0});
  for (const int draft : {3, 9, 4, 2})
    EXPECT_EQ(table.find(board_number<8>(draft), 0).has_value(), draft == 9 || draft == 2);
}

TEST(Table, GrowsWithinItsLimitAndKeepsWhatItHad) {
  TranspositionTable<8> table(1e9, 3 * mib, false);
  Pacer pacer({}, 8);
  Word stored = 0;
  for (const std::size_t bytes : {mib / 2, 2 * mib, 3 * mib}) {
    for (; !table.crowded(); ++stored) store(table, stored, record_number(stored));
    std::vector<Word> held;
    for (Word number = 0; number < stored; ++number) {
      if (find(table, number)) held.push_back(number);
    }
    table.grow(pacer);
    EXPECT_EQ(table.bytes_in_use(), bytes);
    std::size_t kept = 0;
    for (const Word number : held) {
      const std::optional<Record> record = find(table, number);
      kept += record && fields(*record) == fields(record_number(number)) ? 1 : 0;
    }
    EXPECT_GT(kept,
              bytes < 3 * mib ? held.size() - 1 : held.size() * 9 / 10);  // Only a whole factor merges no buckets.
  }
  for (const Word end = stored + 200'000; stored < end; ++stored) store(table, stored, record_number(stored));
  EXPECT_FALSE(table.crowded());
}

TEST(Table, KeepsWhatItHadWhenItMayGrowFurther) {
  for (const double entries : {500.0, 1e4}) {  // On the heap, and in pages.
    TranspositionTable<8> table(entries, 8 * mib, false);
    Pacer pacer({}, 8);
    std::vector<Word> held;
    for (Word number = 0; number < 20'000; ++number) {
      if (table.crowded()) table.grow(pacer);
      store(table, number, record_number(number));
    }
    for (Word number = 0; number < 20'000; ++number) {
      if (find(table, number)) held.push_back(number);
    }
    ASSERT_GT(held.size(), entries / 2);
    ASSERT_FALSE(table.crowded());
    table.reserve(1e9);
    ASSERT_TRUE(table.crowded());
    table.grow(pacer);
    for (const Word number : held) EXPECT_EQ(fields(find(table, number).value()), fields(record_number(number)));
  }
}

TEST(Table, ThreadsNeverReadHalfOfAWrite) {
  TranspositionTable<16> table(1000, mib, true);
  std::atomic<int> hits = 0, torn = 0;
  Team(4, {}).run([&](int member) {
    for (Word round = 0; round < 100'000; ++round) {
      const Word number = 5 * (1 + (round + member) % 3);  // Three boards of one draft fight over one bucket.
      if (member % 2 == 0 || round % 64 == 0) table.store(board_number<16>(number), 0, record_number(number));
      if (const std::optional<Record> record = table.find(board_number<16>(number), 0)) {
        ++(fields(*record) == fields(record_number(number)) ? hits : torn);
      }
    }
  });
  EXPECT_GT(hits, 0);
  EXPECT_EQ(torn, 0);
}

TEST(BusyBoards, AMarkEndsWithAnInterruptedSearch) {
  BusyBoards busy;
  const auto search = [&] {
    const BusyBoards::Mark mark(&busy, 77);
    if (busy.has(77)) throw Interrupted();
  };
  EXPECT_THROW(search(), Interrupted);
  EXPECT_FALSE(busy.has(77));
}

TEST(BusyBoards, BusyChildrenGoLastAndOnlyOnce) {
  BusyBoards busy;
  const BusyBoards::Mark first(&busy, 1), second(&busy, 2);
  std::array<Word, 4> children{1, 2, 3, 4};
  const auto hash_of = [](Word child) { return child; };
  Word* const end = children.data() + children.size();
  Word* const postponed = busy.postpone_busy(children.data(), end, end, hash_of);
  EXPECT_EQ(busy.postpone_busy(postponed, postponed, end, hash_of), postponed);
  EXPECT_EQ(children, (std::array<Word, 4>{3, 4, 1, 2}));
}

}  // namespace
}  // namespace othorro
