// What all forms of a position share: the symbols of squares, the names of sides and boards, and the size.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "formats/text/cursor.hpp"
#include "othorro/reader.hpp"

namespace othorro::text {

constexpr std::optional<Cell> cell_of(char symbol) {
  constexpr std::string_view symbols = "-._?x#*bo0ww+";  // Four for each, in the order of Cell.
  const std::size_t index = symbols.find(lower(symbol));
  return index < symbols.size() ? std::optional(static_cast<Cell>(index / 4)) : std::nullopt;
}

constexpr bool is_square(char symbol) { return cell_of(symbol).has_value(); }

/// What may stand between the squares of a row.
inline constexpr std::string_view square_gaps = " |,;:\"'[]";
constexpr bool is_gap(char c) { return square_gaps.find(c) != std::string_view::npos; }

/// Whether the text is nothing but squares and gaps.
bool only_squares(std::string_view text);
/// Whether the text has a letter that is no square.
bool has_prose(std::string_view text);

struct StatedSide {
  Side side;
  /// Whether it is written '0', which is White here but Black in some programs.
  bool is_zero = false;
};

/// The side that `text` gives the move to: "O", "White to move", "Game 3, trait aux noirs".
std::optional<StatedSide> side_stated_in(std::string_view text);

/// "flat" or "torus", or Python's "flat=True" or "flat=False", in any letter case.
std::optional<Topology> topology_named(std::string_view word);

/// A board's name as the program prints it: "8x8 flat board" or "6x6 torus".
struct Label {
  int size;
  Topology topology;
};

/// The first label anywhere in `text`.
std::optional<Label> label_in(std::string_view text);

/// The symbols of one board. A second symbol for one colour is an Error: it may mark a move or an empty square.
class Alphabet {
 public:
  /// Goes past one square.
  Cell read_symbol(Cursor& cursor);
  /// The same for a square that is a number: 0, 1, 2 or -1, perhaps with a point.
  Cell read_number(Cursor& cursor);

  [[nodiscard]] bool has_numbers() const { return has_numbers_; }
  /// How the board writes that side's discs. It is empty if the board has none.
  [[nodiscard]] const std::string& symbol_of(Side side) const { return discs_[static_cast<std::size_t>(side)]; }

 private:
  Cell note(const Cursor& where, Cell cell, std::string_view symbol);

  std::array<std::string, 2> discs_;  // By side.
  bool has_numbers_ = false;
  bool has_symbols_ = false;
};

/// A position, and what else its text holds. The parsers leave the position on a torus, until put_on is called.
struct Reading {
  ParsedPosition parsed;
  Alphabet alphabet{};
  /// What follows the side on its line, but for `moves`.
  std::string fields{};
  /// Moves that follow the side.
  std::optional<Line> moves{};
  /// The topology that the text names.
  std::optional<Topology> topology{};
  /// Whether the text has a form that only classic Othello uses, such as a FEN.
  bool has_classic_form = false;
  /// Whether the text is "start:N", whose discs depend on the topology.
  bool is_start = false;

  /// The board that the text is for, by name or by its form. A bare board has none.
  [[nodiscard]] std::optional<Topology> stated_topology() const {
    return !topology && has_classic_form ? Topology::flat : topology;
  }
  /// Refuses '0' as the side of a board that writes White in another way.
  void set_side(const Cursor& where, StatedSide side);
  /// Moves the position to that board. A size that the board cannot have is an Error.
  void put_on(Topology board);
};

/// The n of which `count` is the square, if that is 2 or more.
std::optional<int> side_length(std::size_t count);

/// The messages for a row of `found` squares, and for `found` rows.
std::string wrong_row(std::size_t size, std::size_t found);
std::string wrong_rows(std::size_t size, std::size_t found);

/// A torus with these cells. A size past the limits is an Error about `where`.
Position make_position(const Cursor& where, int size, std::span<const Cell> cells);

}  // namespace othorro::text
