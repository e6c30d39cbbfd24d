// Between the reference's boards and the positions of the rest of the library. The reference knows only the torus, so
// a flat board becomes a torus one size larger, whose last row and column are walls.
#include "othorro/reference.hpp"
#include "reference/checks.hpp"

namespace othorro::reference {
namespace {

/// Copies the squares that both boards have, and makes the others walls.
Position resized(const Position& position, int size, Topology topology) {
  Position result(size, topology);
  result.set_side(position.side());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool shared = row < position.size() && column < position.size();
      result.set({row, column}, shared ? position.at({row, column}) : Cell::wall);
    }
  }
  return result;
}

}  // namespace

Board to_board(const Position& position) {
  const bool is_flat = position.topology() == Topology::flat;
  const Position torus = is_flat ? resized(position, position.size() + 1, Topology::torus) : position;
  Board board;
  for (auto row = torus.cells().begin(); row != torus.cells().end(); row += torus.size()) {
    board.emplace_back(row, row + torus.size());
  }
  return board;
}

Position to_position(const Board& board, Side to_move, Topology topology) {
  check_board(board);
  Position torus(static_cast<int>(board.size()));
  torus.set_side(to_move);
  const int last = torus.size() - 1;
  for (int x = 0; x <= last; ++x) {
    for (int y = 0; y <= last; ++y) {
      if (topology == Topology::flat && (x == last || y == last) && board[x][y] != Cell::wall) {
        throw Error("the board is not a flat one: its last row and column must be walls");
      }
      torus.set({x, y}, board[x][y]);
    }
  }
  return topology == Topology::flat ? resized(torus, last, topology) : torus;
}

}  // namespace othorro::reference
