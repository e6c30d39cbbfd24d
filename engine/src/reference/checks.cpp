#include "reference/checks.hpp"

#include "othorro/limits.hpp"

namespace othorro::reference {

void check_size(long long size) {
  if (size >= min_size && size <= max_size) return;
  throw Error("size " + std::to_string(size) + " is out of range: boards go from " + std::to_string(min_size) + " to " +
              std::to_string(max_size));
}

void check_board(const Board& board) {
  check_size(std::ssize(board));
  for (std::size_t x = 0; x < board.size(); ++x) {
    if (board[x].size() == board.size()) continue;
    throw Error("the board is not square: it has " + std::to_string(board.size()) + " rows, and row " +
                std::to_string(x) + " has length " + std::to_string(board[x].size()));
  }
}

void check_depth(int depth) {
  if (depth >= 0 && depth <= max_depth) return;
  throw Error("depth " + std::to_string(depth) + " is out of range: the limits are 0 to " + std::to_string(max_depth));
}

void check_evaluator(const Evaluator& evaluator) {
  if (!evaluator) throw Error("the evaluation is an empty function");
}

}  // namespace othorro::reference
