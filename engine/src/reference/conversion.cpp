// Between the reference's boards and the positions of the rest of the library.
#include "base/core/edges.hpp"
#include "othorro/reference.hpp"
#include "reference/checks.hpp"

namespace othorro::reference {

Board to_board(const Position& position) {
  const Position torus = as_torus(position);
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
  return from_torus(torus, topology);
}

}  // namespace othorro::reference
