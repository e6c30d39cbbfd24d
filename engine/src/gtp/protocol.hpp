// What the GTP client and the server share.
#pragma once

#include <optional>
#include <string_view>

#include "othorro/reader.hpp"

namespace othorro {

/// Our one extension. Its arguments are a board and a side, from which a new game starts.
inline constexpr std::string_view gtp_set_position = "othorro-set_position";

/// Nothing unless `word` is a pass or a square of the board.
inline std::optional<Move> gtp_move(std::string_view word, const Position& board) {
  try {
    return parse_move(word, board);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace othorro
