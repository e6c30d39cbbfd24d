#include "logic/rules_formula.hpp"

#include <algorithm>
#include <array>

namespace othorro::prover {
namespace {

constexpr std::array<Square, 8> steps{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

/// The squares that lie in one direction: up to the edge, or all the way round a torus but for the move itself.
std::vector<int> ray(const BoardFormula& board, Square move, Square step) {
  std::vector<int> squares;
  for (int distance = 1; distance < board.size; ++distance) {
    const int row = move.row + distance * step.row, column = move.column + distance * step.column;
    const bool is_outside = row < 0 || row >= board.size || column < 0 || column >= board.size;
    if (is_outside && board.topology == Topology::flat) break;
    squares.push_back(board.index(row, column));
  }
  return squares;
}

/// Whether a ray starts with opposing discs, and a disc of the mover comes next. The ray of a torus ends at the move,
/// so there the new disc will do: that is a ring.
Bit captures(const BoardFormula& board, const std::vector<int>& squares) {
  if (squares.empty()) return no;
  Bit closed = constant(board.topology == Topology::torus);
  for (std::size_t at = squares.size() - 1; at > 0; --at) {
    closed = board.mover[squares[at]] | (board.other[squares[at]] & closed);
  }
  return board.other[squares.front()] & closed;
}

}  // namespace

BoardFormula::BoardFormula(int board_size, Topology board_topology) : size(board_size), topology(board_topology) {
  for (int at = 0; at < area(); ++at) {
    mover.push_back(circuit().variable());
    first_nodes_.push_back(mover[at].node());
    other.push_back(circuit().variable() & ~mover[at]);
    open.push_back(circuit().variable() | mover[at] | other[at]);
  }
}

BoardFormula::BoardFormula(const Position& position) : size(position.size()), topology(position.topology()) {
  for (const Cell cell : position.cells()) {
    mover.push_back(constant(cell == disc(position.side())));
    other.push_back(constant(cell == disc(opponent(position.side()))));
    open.push_back(constant(cell != Cell::wall));
  }
}

Square BoardFormula::square_of(Bit variable) const {
  const auto next = std::upper_bound(first_nodes_.begin(), first_nodes_.end(), variable.node());
  return square(static_cast<int>(next - first_nodes_.begin()) - 1);
}

void BoardFormula::make_empty(Square square) {
  mover[index(square)] = other[index(square)] = no;
  open[index(square)] = yes;
}

Position BoardFormula::position(const Circuit::Values& values) const {
  Position position(size, topology);
  for (int at = 0; at < area(); ++at) {
    if (values(mover[at])) position.set(square(at), Cell::black);
    if (values(other[at])) position.set(square(at), Cell::white);
    if (!values(open[at])) position.set(square(at), Cell::wall);
  }
  return position;
}

Wires legal_moves(const BoardFormula& board) {
  Wires moves(board.area());
  for (int at = 0; at < board.area(); ++at) {
    for (const Square step : steps) moves[at] = moves[at] | captures(board, ray(board, board.square(at), step));
    moves[at] = moves[at] & (board.open[at] & ~(board.mover[at] | board.other[at]));
  }
  return moves;
}

Wires flips(const BoardFormula& board, Square move) {
  Wires flipped(board.area());
  for (const Square step : steps) {
    const std::vector<int> squares = ray(board, move, step);
    Bit in_run = captures(board, squares);
    for (const int at : squares) {
      in_run = in_run & board.other[at];
      flipped[at] = flipped[at] | in_run;
    }
  }
  return flipped;
}

Wires discs_after(const BoardFormula& board, const Wires& gained) {
  Wires discs(2 * board.area());
  for (int at = 0; at < board.area(); ++at) {
    discs[at] = board.mover[at] | gained[at];
    discs[board.area() + at] = board.other[at] & ~gained[at];
  }
  return discs;
}

Wires discs_after(const BoardFormula& board, Square move, Wires flipped) {
  flipped[board.index(move)] = yes;
  return discs_after(board, flipped);
}

}  // namespace othorro::prover
