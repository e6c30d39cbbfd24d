// Evaluation and the greedy strategy: questions 8 to 13 of the specification.
#include <utility>

#include "othorro/reference.hpp"
#include "reference/checks.hpp"

namespace othorro::reference {

int mobility(Side player, const Board& board) {
  return static_cast<int>(legal_moves(board, player).size()) -
         static_cast<int>(legal_moves(board, opponent(player)).size());
}

int material(Side player, const Board& board) {
  check_board(board);
  int lead = 0;
  for (const auto& row : board) {
    for (const Cell cell : row) {
      if (cell == disc(player)) ++lead;
      if (cell == disc(opponent(player))) --lead;
    }
  }
  return lead;
}

int evaluate(Side player, const Board& board, Side /*to_move*/) {
  return mobility(player, board) + material(player, board);
}

std::optional<Board> play_best(const Evaluator& evaluator, const Board& board, Side player) {
  check_evaluator(evaluator);
  std::optional<Board> best;
  int best_value = 0;
  for (const Square move : legal_moves(board, player)) {
    Board after = play_move(board, player, move);
    const int value = evaluator(player, after, opponent(player));
    if (!best || value > best_value) {
      best = std::move(after);
      best_value = value;
    }
  }
  return best;
}

Board combat(int size, const Evaluator& black, const Evaluator& white) {
  Board board = initial_board(size);
  int passes = 0;
  for (Side player = Side::black; passes < 2; player = opponent(player)) {
    if (auto after = play_best(player == Side::black ? black : white, board, player)) {
      board = std::move(*after);
      passes = 0;
    } else {
      ++passes;
    }
  }
  return board;
}

Side winner(const Board& board) { return material(Side::black, board) >= 0 ? Side::black : Side::white; }

}  // namespace othorro::reference
