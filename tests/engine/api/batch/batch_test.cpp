// Many games at once, beside the reference's one at a time.
#include "othorro/batch.hpp"

#include <gmock/gmock.h>

#include "othorro/labels.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

int action_of(Move turn, int size) {
  return turn.is_pass() ? size * size : turn.square().row * size + turn.square().column;
}

/// All that a batch tells of its boards.
void expect_boards(const Batch& batch, const std::vector<Position>& positions) {
  const Engine reference = reference_engine();
  const int size = batch.size();
  std::vector<std::uint8_t> masks, discs;
  for (std::size_t board = 0; board < positions.size(); ++board) {
    const Position& position = positions[board];
    ASSERT_EQ(batch.position(board), position);
    ASSERT_EQ(batch.sides()[board], position.side());
    ASSERT_EQ(batch.statuses()[board], reference.status(position));
    ASSERT_EQ(batch.legal_moves(board), reference.legal_moves(position));
    ASSERT_EQ(batch.final_score(board),
              position.side() == Side::black ? final_score(position) : -final_score(position));
    masks.resize(masks.size() + size * size + 1);
    for (const Move turn : reference.turns(position)) masks[board * (size * size + 1) + action_of(turn, size)] = 1;
    for (const Cell cell : position.cells()) {
      for (const Side side : {position.side(), opponent(position.side())}) discs.push_back(cell == disc(side) ? 1 : 0);
    }
  }
  std::vector<std::uint8_t> written_masks(masks.size(), 7), written_discs(discs.size(), 7);
  batch.write_legal_actions(written_masks);
  batch.write_discs(written_discs);
  ASSERT_EQ(written_masks, masks);
  ASSERT_EQ(written_discs, discs);
}

using Batches = OnEachIsa;
RUN_ON_EACH_ISA(Batches);

TEST_P(Batches, PlayWholeGamesAsTheReferenceDoes) {
  std::mt19937 random(1);
  int passes = 0;
  for (const int size : {2, 3, 4, 5, 6, 7, 8, 9, 13, 16, 17, 32, 33, 63, 64}) {
    for (const Topology topology : {Topology::torus, Topology::flat}) {
      if (topology == Topology::flat && size > max_flat_size) continue;
      std::vector<Position> positions;
      for (int board = 0; board < (size > 32 ? 9 : 35); ++board) {
        positions.push_back(made_up(size, size <= 8 ? 3 * size : 6, 0, random(), topology));
        if (size % 2 == 1) positions.back().set({1, 2}, Cell::wall);
      }
      Batch batch(positions, {.isa = GetParam()});
      for (bool going = true; going;) {
        ASSERT_NO_FATAL_FAILURE(expect_boards(batch, positions)) << "size " << size;
        going = false;
        std::vector<int> actions;
        for (Position& position : positions) {
          const std::vector<Move> turns = reference_engine().turns(position);
          actions.push_back(static_cast<int>(random()));  // A finished game takes anything.
          if (turns.empty()) continue;
          const Move turn = turns[random() % turns.size()];
          actions.back() = action_of(turn, size);
          position = reference_engine().play(position, turn);
          passes += turn.is_pass() ? 1 : 0;
          going = true;
        }
        batch.play(actions);
      }
      expect_boards(batch, positions);
    }
  }
  EXPECT_GT(passes, 100);
}

TEST(Batch, AnIllegalActionNamesItsBoardAndChangesNone) {
  const Position start = Position::start(8, Topology::flat);
  Batch batch(start, 3);
  const std::vector<std::pair<int, std::string>> faults{
      {0, "a1: it flips no disc"}, {27, "the square is taken"}, {64, "there is a move to play"},
      {65, "action 65"},           {-1, "action -1"},           {INT32_MIN, "out of range"}};
  for (const auto& fault : faults) {
    const std::array actions{19, 19, fault.first};
    EXPECT_THAT([&] { batch.play(actions); },
                ThrowsMessage<Error>(::testing::AllOf(::testing::StartsWith("board 2: "), HasSubstr(fault.second))));
    expect_boards(batch, {start, start, start});
  }
}

TEST(Batch, SetsSomeBoardsAndLeavesTheRest) {
  const Position start = Position::start(9), later = played_out(9, 40, 1);
  Batch batch(later, 4);
  batch.set(std::array<std::size_t, 2>{3, 1}, start);
  expect_boards(batch, {later, start, later, start});
}

TEST(Batch, RefusesWhatDoesNotFit) {
  const Position start = Position::start(6);
  Position walled = start;
  walled.set({4, 4}, Cell::wall);
  for (const Position& other : {Position::start(7), Position::start(12), Position::start(6, Topology::flat), walled}) {
    const std::vector positions{start, other};
    EXPECT_THAT([&] { Batch{positions}; }, ThrowsMessage<Error>(HasSubstr("board 1: the positions")));
  }
  EXPECT_THROW(Batch(start, 0), Error);
  EXPECT_THROW(Batch(start, max_batch_boards + 1), Error);
  EXPECT_THROW(Batch{std::vector<Position>{}}, Error);

  Batch batch(start, 2);
  std::vector<std::uint8_t> bytes(73);
  EXPECT_THROW(batch.write_legal_actions(bytes), Error);
  EXPECT_THROW(batch.write_discs(bytes), Error);
  EXPECT_THROW(batch.play(std::array{2}), Error);
  EXPECT_THROW((void)batch.position(2), Error);
  EXPECT_THROW(batch.set(std::array<std::size_t, 2>{0, 2}, played_out(6, 20, 1)), Error);
  expect_boards(batch, {start, start});
}

TEST(Labels, AreThoseOfOnePositionAtATimeOnAnyNumberOfThreads) {
  for (const int size : {4, 9}) {
    Batch batch(Position::start(size), 12);
    std::vector<int> actions(batch.count());
    for (int ply = 0; ply < size * size - 10; ++ply) batch.write_random_actions(1, actions), batch.play(actions);
    std::vector<Position> positions;
    for (std::size_t board = 0; board < batch.count(); ++board) positions.push_back(batch.position(board));

    const std::vector<Label> searched = search_each(positions, 3, {}, {.engine = {.threads = 3}});
    const std::vector<Label> solved = solve_each(positions, {.engine = {.threads = 3}});
    for (std::size_t at = 0; at < positions.size(); ++at) {
      const SearchResult result = Engine().search(positions[at], 3);
      const Solution solution = Engine().solve(positions[at]);
      EXPECT_TRUE(searched[at].value == result.value && searched[at].best_move == result.best_move);
      EXPECT_TRUE(solved[at].value == solution.score && solved[at].best_move == solution.best_move);
    }
    EXPECT_THROW(solve_each(positions, {.stop = [] { return true; }}), Interrupted);
  }
}

TEST(GatheringThreads, GiveEachSearchsOwnLabelInFewerCalls) {
  std::vector<Position> positions;
  for (unsigned seed = 0; seed < 60; ++seed) positions.push_back(made_up(seed % 4 == 0 ? 9 : 6, 8, seed % 5 / 4, seed));
  int calls = 0;
  const SearchOptions search{.batch_evaluation = [&](const Leaves& leaves, std::span<int> values) {
    ++calls;
    for (int at = 0; at < leaves.count(); ++at) {
      const Position leaf = leaves.position(at);
      values[at] = leaf.count(disc(leaves.player())) * (leaf.side() == Side::black ? 2 : 3) + leaf.count(Cell::wall);
    }
  }};
  const std::vector<Label> alone = search_each(positions, 3, search);
  const int calls_alone = std::exchange(calls, 0);
  const std::vector<Label> gathered = search_each(positions, 3, search, {.gathers_leaves = true});
  EXPECT_LT(2 * calls, calls_alone);
  for (std::size_t at = 0; at < positions.size(); ++at) {
    EXPECT_EQ(std::tie(gathered[at].value, gathered[at].best_move, gathered[at].nodes),
              std::tie(alone[at].value, alone[at].best_move, alone[at].nodes));
  }
  EXPECT_THROW(search_each(positions, 3, search, {.stop = [] { return true; }, .gathers_leaves = true}), Interrupted);
  const SearchOptions faulty{.batch_evaluation = [](const Leaves&, std::span<int>) { throw std::domain_error("no"); }};
  EXPECT_THROW(search_each(positions, 3, faulty, {.gathers_leaves = true}), std::domain_error);
}

}  // namespace
}  // namespace othorro::testing
