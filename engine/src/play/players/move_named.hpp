// Reads a move for a protocol, which has its own words for a bad one.
#pragma once

#include <optional>
#include <string_view>

#include "othorro/reader.hpp"

namespace othorro {

/// Nothing unless `word` is a pass or a square of the board.
inline std::optional<Move> move_named(std::string_view word, const Position& board) {
  try {
    return parse_move(word, board);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace othorro
