// The rules as formulas: what the kernels are proved equal to.
#pragma once

#include "logic/circuit.hpp"
#include "othorro/position.hpp"

namespace othorro::prover {

/// Each set has a bit for each square, in list order.
struct BoardFormula {
  /// Any board: each square holds a disc of either side, a wall or nothing.
  BoardFormula(int board_size, Topology board_topology);
  /// One particular board, whose bits are all constants.
  explicit BoardFormula(const Position& position);

  [[nodiscard]] int area() const { return size * size; }
  /// Any coordinates name a square, as on a torus.
  [[nodiscard]] int index(int row, int column) const {
    return (row % size + size) % size * size + (column % size + size) % size;
  }
  [[nodiscard]] int index(Square square) const { return index(square.row, square.column); }
  [[nodiscard]] Square square(int at) const { return {at / size, at % size}; }
  /// The square that a variable describes. For any other variable, it is the last.
  [[nodiscard]] Square square_of(Bit variable) const;

  /// The same squares, with the other side to move.
  [[nodiscard]] BoardFormula passed() const {
    BoardFormula board = *this;
    board.mover.swap(board.other);
    return board;
  }
  void make_empty(Square square);
  /// The board that these values of the variables make, with Black to move.
  [[nodiscard]] Position position(const Circuit::Values& values) const;

  int size;
  Topology topology;
  Wires mover;
  Wires other;
  Wires open;  ///< Not a wall.

 private:
  std::vector<std::uint32_t> first_nodes_;  ///< Of each square's variables.
};

Wires legal_moves(const BoardFormula& board);
/// The discs that a disc on that empty square would flip.
Wires flips(const BoardFormula& board, Square move);

/// The mover's discs and then the other side's, once the mover has taken the squares in `gained`.
Wires discs_after(const BoardFormula& board, const Wires& gained);
/// The same, for a move that flips those discs.
Wires discs_after(const BoardFormula& board, Square move, Wires flipped);

}  // namespace othorro::prover
