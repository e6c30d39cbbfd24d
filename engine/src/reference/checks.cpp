#include "reference/checks.hpp"

#include "base/core/range.hpp"
#include "othorro/limits.hpp"

namespace othorro::reference {

void check_size(long long size) { check_range("size", size, min_size, max_size); }

void check_board(const Board& board) {
  check_size(std::ssize(board));
  for (std::size_t x = 0; x < board.size(); ++x) {
    if (board[x].size() == board.size()) continue;
    throw Error("the board is not square: it has " + std::to_string(board.size()) + " rows, and row " +
                std::to_string(x) + " has length " + std::to_string(board[x].size()));
  }
}

void check_depth(int depth) { check_range("depth", depth, 0, max_depth); }

void check_evaluator(const Evaluator& evaluator) {
  if (!evaluator) throw Error("the evaluation is an empty function");
}

}  // namespace othorro::reference
