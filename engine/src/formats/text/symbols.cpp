#include "formats/text/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// In lower case, without punctuation and without the small words of "Black's turn" or "trait aux noirs".
std::vector<std::string> main_words(std::string_view sentence) {
  const std::string lowered = text::lower(sentence);
  std::vector<std::string> words;
  for (const std::string_view word : text::split(lowered, " ,.:;!='\"()[]|")) {
    if (!is_one_of(word, {"s", "is", "a", "à", "au", "aux", "de", "des", "du", "le", "les"})) words.emplace_back(word);
  }
  return words;
}

}  // namespace

std::optional<Side> parse_side(std::string_view word) {
  if (word.size() == 1) {
    if (text::cell_of(word[0]) == Cell::black) return Side::black;
    if (text::cell_of(word[0]) == Cell::white) return Side::white;
    return std::nullopt;
  }
  const std::string name = text::lower(word);
  if (is_one_of(name, {"black", "noir", "noirs"})) return Side::black;
  if (is_one_of(name, {"white", "blanc", "blancs"})) return Side::white;
  return std::nullopt;
}

namespace text {

bool only_squares(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_square(c) || is_gap(c); });
}

bool has_prose(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return is_letter(c) && !is_square(c); });
}

std::optional<StatedSide> side_stated_in(std::string_view text) {
  std::vector<std::string> words = main_words(text.substr(0, 1000));
  const std::size_t count = words.size();
  words.resize(count + 2);
  const auto is_verb = [](std::string_view word) { return is_one_of(word, {"move", "play"}); };
  const auto has_the_move = [&](std::size_t i) {
    const std::string& next = words[i + 1];
    if (count == 1 || (next == "to" && is_verb(words[i + 2])) || is_one_of(next, {"turn", "jouer"})) return true;
    // "White plays c1" tells of a move that has been made.
    if (is_one_of(next, {"moves", "plays", "joue", "jouent"}) && i + 2 == count) return true;
    if (i == 0 || words[i] == "0" || words[i] == "#") return false;              // "Turn 0", "turn # 3"
    if (is_one_of(words[i - 1], {"player", "joueur"})) return !is_number(next);  // "Player X: 15" is a score.
    if (is_one_of(words[i - 1], {"side", "turn", "next", "trait", "tour"})) return true;
    return i > 1 && words[i - 2] == "to" && is_verb(words[i - 1]);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Side> side = parse_side(words[i]);
    if (side && has_the_move(i)) return StatedSide{*side, words[i] == "0"};
  }
  return std::nullopt;
}

std::optional<Topology> topology_named(std::string_view word) {
  if (is_one_of(lower(word), {"flat", "flat=true", "flat=1"})) return Topology::flat;
  if (is_one_of(lower(word), {"torus", "flat=false", "flat=0"})) return Topology::torus;
  return std::nullopt;
}

std::optional<Label> label_in(std::string_view text) {
  const std::vector<std::string_view> words = split(text, " ,.:;%()");
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string side(words[i - 1].substr(0, words[i - 1].find('x')));
    const std::optional<int> size = number_in<int>(side, min_size, max_size);
    if (!size || words[i - 1] != (side + 'x').append(side)) continue;
    if (const std::optional<Topology> topology = topology_named(words[i])) return Label{*size, *topology};
  }
  return std::nullopt;
}

Cell Alphabet::read_symbol(Cursor& cursor) {
  const Cursor where = cursor;
  const std::optional<Cell> cell = cell_of(cursor.peek());
  if (!cell) cursor.expected("a square (X or # for Black, O for White, - or . if empty, + for a wall)");
  cursor.advance();
  has_symbols_ = true;
  return note(where, *cell, where.rest().substr(0, 1));
}

Cell Alphabet::read_number(Cursor& cursor) {
  const Cursor where = cursor;
  std::string number = cursor.take("-") ? "-" : "";
  number += cursor.take_while(is_digit);
  if (cursor.take(".")) cursor.skip("0");
  if (!is_one_of(number, {"0", "-0", "1", "2", "-1"}) || is_digit(cursor.peek())) {
    where.fail("expected a square: 0 if empty, 1 for Black, 2 or -1 for White");
  }
  has_numbers_ = true;
  return note(where, number.ends_with('0') ? Cell::empty : number == "1" ? Cell::black : Cell::white, number);
}

Cell Alphabet::note(const Cursor& where, Cell cell, std::string_view symbol) {
  if (has_numbers_ && has_symbols_) where.fail("the board is ambiguous: some squares are numbers and others symbols");
  if (cell != Cell::black && cell != Cell::white) return cell;
  std::string& known = discs_[cell == Cell::white ? 1 : 0];
  if (known.empty()) known = symbol;
  if (lower(known[0]) != lower(symbol[0])) {
    where.fail("the board is ambiguous: both '" + known + "' and '" + std::string(symbol) + "' would be " +
               (cell == Cell::white ? "White" : "Black") +
               "; if one marks a move or an empty square, write '-' for it");
  }
  return cell;
}

void Reading::set_side(const Cursor& where, StatedSide side) {
  if (const std::string& white = alphabet.symbol_of(Side::white); side.is_zero && !white.empty() && white != "0") {
    where.fail("the side '0' is ambiguous, as the board writes White as '" + white + "': write black or white");
  }
  parsed.position.set_side(side.side);
  parsed.has_side = true;
}

void Reading::put_on(Topology board) {
  const int size = parsed.position.size();
  Position moved =
      Cursor({parsed.line, ""}).blame([&] { return is_start ? Position::start(size, board) : Position(size, board); });
  if (!is_start) std::copy_n(parsed.position.cells().begin(), size * size, moved.edit_cells().begin());
  moved.set_side(parsed.position.side());
  parsed.position = std::move(moved);
}

std::optional<int> side_length(std::size_t count) {
  const auto root = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(count))));
  if (root < 2 || root * root != count) return std::nullopt;
  return static_cast<int>(root);
}

std::string wrong_row(std::size_t size, std::size_t found) {
  return "expected " + std::to_string(size) + " squares in this row, not " + std::to_string(found);
}

std::string wrong_rows(std::size_t size, std::size_t found) {
  const std::string wanted = std::to_string(size);
  return "expected " + wanted + " rows of " + wanted + " squares, not " + std::to_string(found);
}

Position make_position(const Cursor& where, int size, std::span<const Cell> cells) {
  Position position = where.blame([&] { return Position(size); });
  std::copy(cells.begin(), cells.end(), position.edit_cells().begin());
  return position;
}

}  // namespace text
}  // namespace othorro
