// What a caller may bring to the reference: an evaluation, a root player who is not to move, and bad arguments.
#include <gmock/gmock.h>

#include <climits>

#include "othorro/reference.hpp"
#include "othorro/rules.hpp"
#include "support/engines.hpp"

namespace othorro::reference {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Neither antisymmetric nor the same on symmetric boards, and it depends on each argument.
int lopsided(Side player, const Board& board, Side to_move) {
  int value = player == to_move ? 3 : 0;
  for (int y = 0; y < std::ssize(board); ++y) value += cell_at(board, 0, y) == disc(player) ? y + 1 : 0;
  return value + material(player, board);
}

TEST(Callers, TheRootPlayerNeedNotBeTheMover) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Position position = testing::played_out(4 + seed % 2, 8, seed);
    const Side waiting = opponent(position.side());
    // What the mover maximises, if it minimises what the board is worth to the other side.
    const Evaluation spite = [&](Side, const Position& leaf, Side to_move) {
      return -lopsided(waiting, to_board(leaf), to_move);
    };
    const SearchResult expected = Engine().search(position, 3, {.algorithm = Algorithm::minmax, .evaluation = spite});
    for (const auto search : {minmax, alpha_beta}) {
      const Verdict verdict = search(lopsided, 3, waiting, to_board(position), position.side(), {});
      EXPECT_EQ(verdict.value, -expected.value) << position;
      EXPECT_EQ(verdict.line, expected.pv) << position;
    }
  }
}

TEST(Callers, AnEvaluationMayTakeAnyInt) {
  for (const int extreme : {INT_MIN, INT_MAX}) {
    for (const auto search : {minmax, alpha_beta}) {
      const auto constant = [&](Side, const Board&, Side) { return extreme; };
      const Verdict verdict = search(constant, 2, Side::black, initial_board(5), Side::black, {});
      EXPECT_EQ(verdict.value, extreme);
      EXPECT_EQ(verdict.line.size(), 2U);
    }
  }
}

TEST(Callers, AMoveMayHaveAnyCoordinates) {
  const Board start = initial_board(4);
  for (const Square far : {Square{-4, 6}, Square{INT_MIN, INT_MAX - 1}}) {
    EXPECT_EQ(play_move(start, Side::black, far), play_move(start, Side::black, {0, 2}));
  }
}

TEST(Callers, ABadBoardIsRefusedByEveryFunction) {
  const Side side = Side::black;
  const auto blind = [](Side, const Board&, Side) { return 0; };
  const std::vector<std::function<void(Board)>> calls = {
      [&](const Board& board) { to_position(board, side); },
      [&](const Board& board) { draw(board); },
      [&](const Board& board) { cell_at(board, 0, 0); },
      [&](Board board) { place(board, 0, 0, Cell::black); },
      [&](const Board& board) { is_legal(board, side, {}); },
      [&](const Board& board) { legal_moves(board, side); },
      [&](const Board& board) { copy_board(board); },
      [&](const Board& board) {
        play_move(board, side, {0, 2});
      },
      [&](const Board& board) { mobility(side, board); },
      [&](const Board& board) { material(side, board); },
      [&](const Board& board) { evaluate(side, board, side); },
      [&](const Board& board) { play_best(blind, board, side); },
      [&](const Board& board) { winner(board); },
      [&](const Board& board) { minmax(blind, 0, side, board, side); },
      [&](const Board& board) { alpha_beta(blind, 0, side, board, side); }};
  Board ragged = initial_board(4);
  ragged[2].pop_back();
  for (const auto& call : calls) {
    EXPECT_THAT([&] { call(ragged); }, ThrowsMessage<Error>(HasSubstr("row 2 has length 3")));
    EXPECT_THAT([&] { call({}); }, ThrowsMessage<Error>(HasSubstr("size 0")));
  }
}

TEST(Callers, OtherBadArgumentsAreNamed) {
  const Board start = initial_board(4);
  const Side side = Side::black;
  EXPECT_THAT([] { initial_board(1); }, ThrowsMessage<Error>(HasSubstr("size 1")));
  EXPECT_THAT([] { combat(-3, evaluate, evaluate); }, ThrowsMessage<Error>(HasSubstr("size -3")));
  EXPECT_THAT([] { combat(4, evaluate, {}); }, ThrowsMessage<Error>(HasSubstr("empty function")));
  EXPECT_THAT([&] { minmax(evaluate, -1, side, start, side); }, ThrowsMessage<Error>(HasSubstr("depth -1")));
  EXPECT_THAT([&] { play_move(start, side, {2, 2}); }, ThrowsMessage<Error>(HasSubstr("flips no disc")));
  EXPECT_THAT([&] { play_move(start, side, {0, 0}); }, ThrowsMessage<Error>(HasSubstr("not empty")));
  EXPECT_THAT([&] { to_position(start, side, Topology::flat); }, ThrowsMessage<Error>(HasSubstr("must be walls")));
}

TEST(Callers, TheRulesWithoutAnEngineAgreeWithTheReference) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Topology topology = seed % 3 == 0 ? Topology::flat : Topology::torus;
    const Position position = testing::made_up(3 + seed % 8, 5, seed % 2, seed, topology);
    const Board board = to_board(position);
    ASSERT_EQ(to_position(board, position.side(), topology), position);
    ASSERT_EQ(rules::legal_moves(position), legal_moves(board, position.side()));
    EXPECT_EQ(rules::turns(position), testing::reference_engine().turns(position));
    EXPECT_EQ(rules::status(position), testing::reference_engine().status(position));
    for (const Square move : rules::legal_moves(position)) {
      const Board after = play_move(board, position.side(), move);
      EXPECT_EQ(to_board(rules::play(position, move)), after);
      Board flipped = board;
      place(flipped, move.row, move.column, disc(position.side()));
      for (const auto [x, y] : rules::flips(position, move)) place(flipped, x, y, disc(position.side()));
      EXPECT_EQ(flipped, after);
    }
  }
}

TEST(Callers, ARingIsAWholeLine) {
  Position position(4);
  for (const Square square : {Square{0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 2}, {3, 1}, {1, 0}, {3, 0}}) {
    position.set(square, Cell::white);
  }
  position.set({2, 0}, Cell::black);  // The column is flipped too, but as two runs.
  EXPECT_EQ(rules::rings(position, Square{4, -4}), (std::vector<rules::Direction>{{0, 1}, {1, -1}}));
  EXPECT_EQ(rules::flips(position, Square{0, 0}).size(), 8U);
  EXPECT_TRUE(rules::rings(Position::start(8), Square{0, 2}).empty());
  EXPECT_THROW(rules::rings(position, Square{0, 1}), Error);
}

}  // namespace
}  // namespace othorro::reference
