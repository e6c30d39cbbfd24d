// The worked examples of the specification, in its order.
#include <gtest/gtest.h>

#include "othorro/reference.hpp"

namespace othorro::reference {
namespace {

/// The board of every example from `plateau_place` on.
Board example() {
  Board board = initial_board(5);
  place(board, 0, 1, Cell::black);
  return board;
}

TEST(Specification, InitialBoard) {
  EXPECT_EQ(draw(initial_board(5)), "#O...\nO#...\n.....\n.....\n.....\n");
  EXPECT_EQ(draw(initial_board(6)), "#O....\nO#....\n......\n......\n......\n......\n");
}

TEST(Specification, Opponent) {
  EXPECT_EQ(opponent(Side::black), Side::white);
  EXPECT_EQ(opponent(Side::white), Side::black);
}

TEST(Specification, CoordinatesWrap) {
  EXPECT_EQ(cell_at(initial_board(5), 0, 1), Cell::white);
  EXPECT_EQ(cell_at(initial_board(5), -5, 6), Cell::white);
  EXPECT_EQ(cell_at(initial_board(5), -14, -14), Cell::black);
}

TEST(Specification, Place) { EXPECT_EQ(draw(example()), "##...\nO#...\n.....\n.....\n.....\n"); }

TEST(Specification, LegalMoves) {
  EXPECT_EQ(legal_moves(example(), Side::white), (std::vector<Square>{{1, 2}, {4, 0}, {4, 2}}));
  EXPECT_EQ(legal_moves(example(), Side::black), (std::vector<Square>{{1, 4}, {2, 0}, {2, 4}}));
}

TEST(Specification, ACopyIsIndependent) {
  const Board original = example();
  Board copy = copy_board(original);
  place(copy, 3, 3, Cell::white);
  EXPECT_EQ(original, example());
  EXPECT_NE(copy, original);
}

TEST(Specification, PlayMove) {
  EXPECT_EQ(draw(play_move(example(), Side::white, {4, 0})), "O#...\nO#...\n.....\n.....\nO....\n");
}

TEST(Specification, Evaluation) {
  EXPECT_EQ(mobility(Side::black, example()), 0);
  EXPECT_EQ(material(Side::black, example()), 2);
  EXPECT_EQ(evaluate(Side::black, example(), Side::white), 2);
}

TEST(Specification, TheFirstOfEqualMovesIsPlayed) {
  for (const Square move : legal_moves(example(), Side::black)) {
    EXPECT_EQ(evaluate(Side::black, play_move(example(), Side::black, move), Side::white), 5);
  }
  EXPECT_EQ(draw(play_best(evaluate, example(), Side::black).value()), "##...\n##..#\n.....\n.....\n.....\n");
}

TEST(Specification, NoMoveIsNone) { EXPECT_FALSE(play_best(evaluate, initial_board(2), Side::black)); }

TEST(Specification, BlackWinsATie) {
  EXPECT_EQ(combat(2, evaluate, evaluate), initial_board(2));
  EXPECT_EQ(winner(initial_board(2)), Side::black);
}

TEST(Specification, SearchesServeAsEvaluationsInACombat) {
  const auto looking = [](auto search, int depth) -> Evaluator {
    return [=](Side player, const Board& board, Side to_move) {
      return search(evaluate, depth, player, board, to_move, {}).value;
    };
  };
  EXPECT_EQ(draw(combat(4, evaluate, evaluate)), "OOOO\nOOOO\n....\n....\n");
  for (const auto search : {minmax, alpha_beta}) {
    const Board last = combat(4, looking(search, 2), looking(search, 3));
    EXPECT_EQ(draw(last), "OOOO\nOOO#\n#OOO\nOOOO\n");
    EXPECT_EQ(winner(last), Side::white);
  }
}

}  // namespace
}  // namespace othorro::reference
