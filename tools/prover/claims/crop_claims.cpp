#include "claims/crop_claims.hpp"

#include <algorithm>

namespace othorro::prover {
namespace {

/// A board with no walls, and with the discs that `from` has in rows and columns 1 to `width`.
BoardFormula window_of(const BoardFormula& from, int width, int size, Topology topology) {
  BoardFormula board{Position(size, topology)};
  for (int row = 1; row <= width; ++row) {
    for (int column = 1; column <= width; ++column) {
      board.mover[board.index(row, column)] = from.mover[from.index(row, column)];
      board.other[board.index(row, column)] = from.other[from.index(row, column)];
    }
  }
  return board;
}

}  // namespace

Claims crop_claims(const Inputs& inputs, int gap) {
  const BoardFormula& any = inputs.board;
  const int size = std::min(any.size - 1, 12);
  const std::optional<Square> move = inputs.move;
  if (size < 8 || (move && std::max(move->row, move->column) >= size)) return {};

  const BoardFormula large = window_of(any, size - gap, any.size, any.topology);
  const BoardFormula small = window_of(any, size - gap, size, Topology::torus);
  const Wires on_small = move ? flips(small, *move) : legal_moves(small);
  Wires carried_back(large.area());
  for (int at = 0; at < small.area(); ++at) carried_back[large.index(small.square(at))] = on_small[at];
  return {{"a smaller torus", Meaning::squares, carried_back, move ? flips(large, *move) : legal_moves(large)}};
}

}  // namespace othorro::prover
