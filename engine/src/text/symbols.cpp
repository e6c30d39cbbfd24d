#include "text/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "othorro/reader.hpp"

namespace othorro {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// In lower case, without punctuation and without the small words of "Black's turn" or "trait aux noirs".
std::vector<std::string> main_words(std::string_view sentence) {
  const text::Line line{0, text::lower(sentence)};
  constexpr std::string_view punctuation = " ,.:;!='\"()[]";
  std::vector<std::string> words;
  text::Cursor cursor(line);
  for (cursor.skip(punctuation); !cursor.at_end(); cursor.skip(punctuation)) {
    const std::string_view word = cursor.take_until(punctuation);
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

Cell read_cell(Cursor& cursor) {
  const std::optional<Cell> cell = cell_of(cursor.peek());
  if (!cell) cursor.expected("a square (X or # for Black, O for White, - or . if empty, + for a wall)");
  cursor.advance();
  return *cell;
}

std::optional<Side> side_stated_in(std::string_view text) {
  std::vector<std::string> words = main_words(text.substr(0, 1000));
  const std::size_t count = words.size();
  if (count == 1) return parse_side(words[0]);
  words.resize(count + 2);
  const auto is_verb = [](std::string_view word) { return is_one_of(word, {"move", "play"}); };
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Side> side = parse_side(words[i]);
    if (!side) continue;
    const std::string& next = words[i + 1];
    if (next == "to" && is_verb(words[i + 2])) return side;
    if (is_one_of(next, {"turn", "jouer"})) return side;
    // "White plays c1" tells of a move that has been made.
    if (is_one_of(next, {"moves", "plays", "joue", "jouent"}) && i + 2 == count) return side;
    if (i == 0 || words[i] == "0" || words[i] == "#") continue;  // "Turn 0", "turn # 3"
    if (is_one_of(words[i - 1], {"side", "turn", "next", "player", "trait", "tour", "joueur"})) return side;
    if (i > 1 && words[i - 2] == "to" && is_verb(words[i - 1])) return side;
  }
  return std::nullopt;
}

std::optional<int> side_length(std::size_t count) {
  const auto root = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(count))));
  if (root < 2 || root * root != count) return std::nullopt;
  return static_cast<int>(root);
}

Position make_position(const Cursor& where, int size, Topology topology, std::span<const Cell> cells) {
  try {
    Position position(size, topology);
    for (int i = 0; i < size * size; ++i) position.set({i / size, i % size}, cells[i]);
    return position;
  } catch (const Error& error) {
    where.fail(error.what());
  }
}

}  // namespace text
}  // namespace othorro
