#include "formats/text/block.hpp"

#include <algorithm>
#include <utility>

#include "formats/text/grid.hpp"
#include "formats/text/symbols.hpp"
#include "othorro/number.hpp"

namespace othorro::text {
namespace {

bool continues_block(Lookahead& lines, std::size_t start, std::size_t index) {
  const Entry& entry = lines[index];
  return entry.is_text() && (index == start || !entry.after_gap) && index < start + Rows::most_lines;
}

void add_row(Block& block, const Line& line, std::size_t length) {
  block.rows.push_back({line.number, line.text.substr(0, length)});
  Cursor margin(line, length);
  if (!margin.skip(square_gaps).at_end()) block.margins.push_back(margin.excerpt());
}

/// A small number as Python prints one: "2", "-1", "1." or "1.0". "00" is two white discs.
std::optional<int> small_number(std::string_view word) {
  if (const std::size_t point = word.find('.'); point != std::string_view::npos) {
    if (!trimmed(word.substr(point + 1), "0").empty()) return std::nullopt;
    word = word.substr(0, point);
  }
  return word.size() > 1 && word[0] == '0' ? std::nullopt : number_in<int>(word, -1, max_size);
}

/// The numbers of a line that holds nothing else, but for words in its margin. Adds the line to `block`.
std::vector<int> take_numbers(const Line& line, Block& block) {
  std::vector<int> numbers;
  Cursor cursor(line);
  for (cursor.skip(square_gaps); numbers.size() <= max_size + 2; cursor.skip(square_gaps)) {
    Cursor ahead = cursor;
    const std::optional<int> number = small_number(ahead.take_until(square_gaps));
    if (!number) break;
    numbers.push_back(*number);
    cursor = ahead;
  }
  if (numbers.size() < 2 || !(cursor.at_end() || has_prose(cursor.rest()))) return {};
  add_row(block, line, line.text.size() - cursor.rest().size());
  return numbers;
}

std::optional<Block> find_numbers(Lookahead& lines, std::size_t start) {
  Block block{.numeric = true};
  std::vector<std::vector<int>> rows;
  while (continues_block(lines, start, start + rows.size())) {
    std::vector<int> row = take_numbers(lines[start + rows.size()].line, block);
    if (row.empty()) break;
    rows.push_back(std::move(row));
  }
  // Among rows of symbols, '0' is a white disc and the other numbers are labels.
  if (rows.size() < 2 || lines.touches(start + rows.size(), Kind::row)) return std::nullopt;
  const auto names_columns = [&](const Line& line, int others) { return header_width(line) == others; };
  const int count = static_cast<int>(rows.size());
  const bool has_two_headers = rows.front() == rows.back() && names_columns(block.rows.front(), count - 2);
  if (has_two_headers || names_columns(block.rows.front(), count - 1)) return std::nullopt;
  if (names_columns(block.rows.back(), count - 1)) {
    rows.pop_back();
    block.rows.pop_back();
  }

  const auto are_labels = [&](bool left, std::size_t fewest_numbers) {
    const auto end_of = [left](const std::vector<int>& row) { return left ? row.front() : row.back(); };
    const auto jumps = [&](const auto& a, const auto& b) { return std::abs(end_of(a) - end_of(b)) != 1; };
    return rows[0].size() >= fewest_numbers && std::adjacent_find(rows.begin(), rows.end(), jumps) == rows.end() &&
           std::abs(end_of(rows.front()) - end_of(rows.back())) + 1 == static_cast<int>(rows.size());
  };
  block.left_labels = are_labels(true, rows.size() + 1);
  block.right_labels = are_labels(false, rows.size() + 1 + block.left_labels);
  block.line_count = rows.size();
  const auto has_disc = [&](const std::vector<int>& row) {
    return std::any_of(row.begin() + block.left_labels, row.end() - block.right_labels, [](int n) { return n != 0; });
  };
  return std::any_of(rows.begin(), rows.end(), has_disc) ? std::optional(block) : std::nullopt;
}

/// Exactly n lines of n digits with nothing between them.
std::optional<Block> find_packed_numbers(Lookahead& lines, std::size_t start) {
  const std::size_t size = trimmed(lines[start].line.text).size();
  Block block{.line_count = size, .numeric = true, .left_labels = false, .right_labels = false};
  bool has_disc = false;
  for (std::size_t index = start; continues_block(lines, start, index); ++index) {
    const Line& line = lines[index].line;
    const std::string_view digits = trimmed(line.text);
    if (size < 4 || size > max_size || digits.size() != size || !trimmed(digits, "012").empty()) break;
    has_disc = has_disc || !trimmed(digits, "0").empty();
    block.rows.push_back({line.number, ""});
    for (const char digit : digits) block.rows.back().text += {digit, ' '};
  }
  return has_disc && block.rows.size() == size ? std::optional(block) : std::nullopt;
}

/// How the rows of a grid are written, up to their margins.
struct RowShape {
  bool labelled;
  std::size_t squares;
};

/// Goes past the label, if there must be one, and up to the first square.
bool skip_label(Cursor& cursor, bool labelled) {
  cursor.skip(square_gaps);
  if (labelled && (cursor.take_while(is_digit).empty() || !is_gap(cursor.peek()))) return false;
  cursor.skip(square_gaps);
  return true;
}

/// The squares that the line starts with, and the gaps between them. Empty if it does not have the shape.
std::string_view squares_of(const Entry& entry, RowShape shape) {
  Cursor cursor(entry.line);
  if (!skip_label(cursor, shape.labelled)) return {};
  const std::string_view from_first = cursor.rest();
  for (std::size_t count = 0; count < shape.squares; ++count, cursor.advance()) {
    if (!is_square(cursor.skip(square_gaps).peek())) return {};
  }
  if (!cursor.at_end() && (!is_gap(cursor.peek()) || cursor.peek() == ':')) return {};
  return from_first.substr(0, from_first.size() - cursor.rest().size());
}

bool is_border(const Line& line, RowShape shape) {
  return trimmed(line.text, " +-=").empty() && (shape.labelled || line.text.find("+-") != std::string::npos);
}

/// "X: 13" or "X 13 O 12".
bool is_score(std::string_view text) {
  const std::vector<std::string_view> words = split(text, " :=,()");
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i % 2 == 0 ? !parse_side(words[i]) || words[i] == "0" : !is_number(words[i])) return false;
  }
  return words.size() == 2 || words.size() == 4;
}

/// Whether what follows a row is text, and not more squares, a label or a second board.
bool is_margin(std::string_view after, bool after_label, RowShape shape) {
  const std::string_view text = trimmed(after, square_gaps);
  if (text.empty()) return true;
  if (only_squares(text) || (is_number(text) && !shape.labelled)) return false;
  const bool is_text = text.size() > 1 && (has_prose(text) || is_score(text));
  if (after_label || after.starts_with("  ") || trimmed(after).starts_with('|')) {
    return is_text || std::cmp_less(std::count_if(text.begin(), text.end(), is_square), shape.squares);
  }
  // After a single space, a word that could be a square must show that it is not: "O: 3", "O to move".
  return is_text && (!only_squares(text.substr(0, text.find(' '))) || text[1] == ':' || text.substr(1, 4) == " to ");
}

/// A row of 4, 9, 16... squares is also a whole board. This weighs whether such lines are one grid or a position each.
class RowsOrPositions {
 public:
  void add(const Entry& entry, std::string_view after) {
    const bool is_bare = trimmed(after).empty();
    has_bare_pair_ = has_bare_pair_ || (is_bare && last_is_bare_);
    last_is_bare_ = is_bare;
    if (entry.kind != Kind::one_line) {
      has_remark_ = has_remark_ || !is_bare;
    } else {
      ++(is_score(after) ? scores_ : sides_);
    }
  }

  /// A margin has room for two scores and a side.
  [[nodiscard]] bool may_be_rows() const { return scores_ + sides_ <= 3; }

  [[nodiscard]] bool has_one_side() const { return sides_ == 1; }

  /// A line that reads as a position is one, unless the lines around it only make sense as a grid.
  [[nodiscard]] bool are_rows() const {
    return scores_ + sides_ == 0 || has_bare_pair_ || (sides_ <= 1 && (scores_ > 0 || has_remark_));
  }

 private:
  int scores_ = 0;  // Lines such as "XO--  Black 2".
  int sides_ = 0;   // The other lines that read as a position.
  bool has_remark_ = false;
  bool has_bare_pair_ = false;
  bool last_is_bare_ = false;
};

/// Whether the line is a position whatever follows it. A program that writes one down a pipe may be waiting for the
/// answer, so only a line that looks like a row with a margin waits for the next.
bool is_plainly_a_position(const Entry& entry) {
  const std::string_view text = trimmed(entry.line.text);
  const std::size_t squares = text.find(' ');
  if (entry.kind != Kind::one_line || !side_length(squares)) return false;
  if (squares > max_size || text.find(';') != std::string_view::npos) return true;
  const std::string_view after = text.substr(squares);
  const bool is_set_off = after.starts_with("  ");
  const bool is_phrase = trimmed(after).find(' ') != std::string_view::npos && (has_prose(after) || is_score(after));
  constexpr std::size_t toy_board = 9;
  return squares <= toy_board ? !is_set_off && !(is_phrase && has_prose(after)) : !(is_set_off && is_phrase);
}

std::optional<Block> find_margins(Lookahead& lines, std::size_t start, RowShape shape) {
  std::vector<Cursor> ends;  // After the last square of each row.
  std::vector<const Line*> rows;
  RowsOrPositions doubt;
  std::size_t length = 0;
  std::size_t index = start;
  for (; continues_block(lines, start, index); ++index) {
    const Entry& entry = lines[index];
    if (is_border(entry.line, shape)) continue;
    const std::string_view squares = squares_of(entry, shape);
    if (squares.empty() || (length != 0 && squares.size() != length)) break;
    if (entry.kind == Kind::one_line && squares.size() != shape.squares) break;
    if (shape.labelled && rows.size() == 1 && split(entry.line.text, square_gaps)[0] == "0") break;  // A white disc.
    length = squares.size();
    rows.push_back(&entry.line);
    ends.emplace_back(entry.line, squares.data() + length - entry.line.text.data());
    if (side_length(shape.squares)) doubt.add(entry, ends.back().rest());
    if (!doubt.may_be_rows()) return std::nullopt;
  }
  if (rows.size() != shape.squares || !doubt.are_rows()) return std::nullopt;

  const auto take_label = [](Cursor& cursor) { return is_number(cursor.skip(square_gaps).take_until(square_gaps)); };
  const bool right_labels = std::all_of(ends.begin(), ends.end(), [&](Cursor end) { return take_label(end); });
  Block block{.line_count = index - start};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (right_labels) take_label(ends[row]);
    const std::string_view after = ends[row].rest();
    const bool is_lone_side = doubt.has_one_side() && after.starts_with("  ") && parse_side(trimmed(after));
    if (!is_lone_side && !is_margin(after, right_labels, shape)) return std::nullopt;
    add_row(block, *rows[row], rows[row]->text.size() - ends[row].rest().size());
  }
  // Lines that all start with marks and go on with words may be a title: "## Game 1" over "## Round 2".
  const auto is_marks = [](const Line& row) { return trimmed(row.text, " #*-_.+").empty(); };
  const bool may_be_title = !shape.labelled && block.margins.size() == rows.size() &&
                            (rows.size() == min_size || std::all_of(block.rows.begin(), block.rows.end(), is_marks));
  return block.margins.empty() || may_be_title ? std::nullopt : std::optional(block);
}

}  // namespace

std::optional<Block> find_block(Lookahead& lines, std::size_t index) {
  const Entry& entry = lines[index];
  if (!entry.is_text() || is_plainly_a_position(entry)) return std::nullopt;
  if (std::optional<Block> block = find_numbers(lines, index)) return block;
  if (std::optional<Block> block = find_packed_numbers(lines, index)) return block;
  for (const bool labelled : {true, false}) {
    const bool has_border = lines[index].kind == Kind::row && is_border(lines[index].line, {labelled, 0});
    Cursor first(lines[has_border ? index + 1 : index].line);
    if (!skip_label(first, labelled)) continue;
    std::size_t most = 0;
    for (; most <= max_size && is_square(first.peek()); first.skip(square_gaps)) {
      first.advance();
      ++most;
    }
    // The margin may start with letters that are squares too: "O to move", "Box".
    for (std::size_t squares = most; squares >= min_size && squares + 3 >= most; --squares) {
      if (std::optional<Block> block = find_margins(lines, index, {labelled, squares})) return block;
    }
  }
  return std::nullopt;
}

}  // namespace othorro::text
