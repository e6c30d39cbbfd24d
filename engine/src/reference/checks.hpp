// What the reference requires of a caller's arguments. Each failure is an Error that names the cause.
#pragma once

#include "base/core/range.hpp"
#include "othorro/limits.hpp"
#include "othorro/reference.hpp"

namespace othorro::reference {

inline void check_size(long long size) { check_range("size", size, min_size, max_size); }

/// Square, and of a size within the limits.
inline void check_board(const Board& board) {
  check_size(std::ssize(board));
  for (std::size_t x = 0; x < board.size(); ++x) {
    if (board[x].size() == board.size()) continue;
    throw Error("the board is not square: it has " + std::to_string(board.size()) + " rows, and row " +
                std::to_string(x) + " has length " + std::to_string(board[x].size()));
  }
}

inline void check_depth(int depth) { check_range("depth", depth, 0, max_depth); }

inline void check_evaluator(const Evaluator& evaluator) {
  if (!evaluator) throw Error("the evaluation is an empty function");
}

}  // namespace othorro::reference
