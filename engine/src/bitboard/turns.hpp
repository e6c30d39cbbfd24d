// The choices of the side to move, one by one. For the root of a search, where speed does not matter.
#pragma once

#include <vector>

#include "bitboard/kernels.hpp"

namespace othorro {

/// In place of the index of a square.
inline constexpr int pass_index = all_moves;

template <int Stride>
Move move_at(int index) {
  return index == pass_index ? Move::pass() : Move(Bits<Stride>::square_at(index));
}

template <int Stride>
struct Turn {
  int square;
  Board<Stride> board;  ///< After the move.
};

/// The legal moves in list order, or the forced pass; nothing if the game is over.
template <int Stride>
std::vector<Turn<Stride>> turns_of(const Kernels<Stride>& kernels, const Board<Stride>& board) {
  std::vector<Turn<Stride>> turns;
  Bits<Stride> moves = kernels.legal_moves(board);
  if (!moves.any() && kernels.legal_moves(board.passed()).any()) turns.push_back({pass_index, board.passed()});
  while (moves.any()) {
    const int square = moves.take_first();
    turns.push_back({square, kernels.play(board, square)});
  }
  return turns;
}

}  // namespace othorro
