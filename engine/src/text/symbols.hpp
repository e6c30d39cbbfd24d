// What all forms of a position share: the symbols of squares, the names of sides, and the size.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "othorro/position.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

constexpr std::optional<Cell> cell_of(char symbol) {
  switch (lower(symbol)) {
    case 'x':
    case '#':
    case '*':
    case 'b': return Cell::black;
    case 'o':
    case '0':
    case 'w': return Cell::white;
    case '-':
    case '.':
    case '_':
    case '?': return Cell::empty;
    case '+': return Cell::wall;
    default: return std::nullopt;
  }
}

constexpr bool is_square(char symbol) { return cell_of(symbol).has_value(); }

/// Goes past one square.
Cell read_cell(Cursor& cursor);

/// The side that `text` gives the move to: "O", "White to move", "Game 3, trait aux noirs".
std::optional<Side> side_stated_in(std::string_view text);

/// The n of which `count` is the square, if that is 2 or more.
std::optional<int> side_length(std::size_t count);

/// Position(size) with these cells. A size past the limits is an Error about `where`.
Position make_position(const Cursor& where, int size, Topology topology, std::span<const Cell> cells);

}  // namespace othorro::text
