// find_block of grid.hpp: grids of numbers, and grids with text beside them.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "formats/text/grid.hpp"
#include "formats/text/moves.hpp"
#include "othorro/number.hpp"

namespace othorro::text {
namespace {

/// A small number as Python prints one: "2", "-1", "1." or "1.0". "00" is no number, but two white discs.
std::optional<int> small_number(std::string_view word) {
  if (const std::size_t point = word.find('.'); point != std::string_view::npos) {
    if (!trimmed(word.substr(point + 1), "0").empty()) return std::nullopt;
    word = word.substr(0, point);
  }
  return word.size() > 1 && word[0] == '0' ? std::nullopt : number_in<int>(word, -1, max_size);
}

/// The offset of the text beside a row, or the line's length if it has none. The text starts at the first word that is
/// neither squares nor a number. It starts earlier at a word that shows that it is neither a square nor a label: by
/// what follows it, as in "O to move" and "X: 13", or by a gap that is wider than those between the squares.
std::size_t margin_start(std::string_view text) {
  const std::vector<std::string_view> words = split(text, square_gaps);
  std::size_t squares = 0, end = 0, usual_gap = text.size();
  bool has_symbols = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::size_t start = word.data() - text.data(), gap = start - std::exchange(end, start + word.size());
    const std::string_view rest = text.substr(start), after = text.substr(end);
    const bool is_figure = is_number(word) || small_number(word), are_squares = only_squares(word);
    if (!is_figure && !are_squares) return squares >= min_size ? start : text.size();

    const bool counts_something = after.size() > 1 && after[1] >= 'a' && after[1] <= 'z';  // "13 discs"
    const bool is_label = only_squares(words[0]) ? !counts_something : word == words[0];
    const bool is_set_off = are_squares ? word != "0" && gap > usual_gap && (!only_squares(rest) || parse_side(rest))
                                        : text.substr(0, start).ends_with("  ") && !is_label;
    if (squares >= min_size && (after.starts_with(':') || after.starts_with(" to ") || (has_symbols && is_set_off)))
      return start;

    // The first gap may follow a label, so it says nothing. After the label on the right, any gap will do.
    if (i >= 2) usual_gap = gap;
    if (are_squares && word.size() > 1) usual_gap = 1;
    if (!are_squares && has_symbols) usual_gap = 0;
    has_symbols = has_symbols || !is_figure;
    squares += small_number(word) ? 1 : word.size();
  }
  return text.size();
}

/// The line without its margin.
Line row_of(const Line& line) { return Cursor(line).excerpt(margin_start(line.text)); }

void add_row(Block& block, const Line& line) {
  block.rows.push_back(row_of(line));
  if (const Cursor margin(line, block.rows.back().text.size()); !margin.at_end())
    block.margins.push_back(margin.excerpt());
}

bool continues_block(Lookahead& lines, std::size_t start, std::size_t index) {
  return lines[index].is_text() && (index == start || !lines[index].after_gap) && index < start + Rows::most_lines;
}

/// The numbers of a row that holds nothing else; otherwise none.
std::vector<int> numbers_in(const Line& row) {
  std::vector<int> numbers;
  for (const std::string_view word : split(row.text, square_gaps)) numbers.push_back(small_number(word).value_or(-2));
  return std::count(numbers.begin(), numbers.end(), -2) == 0 ? numbers : std::vector<int>();
}

/// Puts spaces between digits that are run together: "1200".
Line unpacked(Line line) {
  const std::size_t size = trimmed(line.text).size();
  if (size < 4 || size > max_size || !trimmed(trimmed(line.text), "012").empty()) return line;
  for (std::size_t i = line.text.size(); i > 0; --i) line.text.insert(i, " ");
  return line;
}

std::optional<Block> find_numbers(Lookahead& lines, std::size_t start) {
  const bool is_packed = is_number(trimmed(lines[start].line.text));
  Block block{.is_numeric = true};
  std::vector<std::vector<int>> rows;
  for (std::size_t index = start; continues_block(lines, start, index); ++index) {
    const Line line = is_packed ? unpacked(lines[index].line) : lines[index].line, row = row_of(line);
    std::vector<int> numbers = numbers_in(row);
    // In "7,1,f5d6", the rest is the cells of a table and no margin.
    const Line rest = Cursor(line, row.text.size()).excerpt();
    if (numbers.size() < min_size || (has_prose(rest.text) && !row.text.ends_with(' ')) ||
        leading_moves(rest).count > 1)
      break;
    add_row(block, line);
    rows.push_back(std::move(numbers));
  }
  // Among rows of symbols, '0' is a white disc and the other numbers are labels.
  if (rows.size() < 2 || lines.touches(start + rows.size(), Kind::row)) return std::nullopt;
  if (is_packed && rows.size() != rows[0].size()) return std::nullopt;
  const int count = static_cast<int>(rows.size());
  const bool has_two_headers = rows.front() == rows.back() && header_width(block.rows.front()) == count - 2;
  if (has_two_headers || header_width(block.rows.front()) == count - 1) return std::nullopt;
  if (header_width(block.rows.back()) == count - 1) {
    rows.pop_back();
    block.rows.pop_back();
  }

  // Rows with numbers to spare have labels: on the left if the numbers there span the rows, and on the right otherwise.
  const std::ptrdiff_t spare = std::ssize(rows[0]) - std::ssize(rows);
  block.left_labels = spare > 0 && std::abs(rows.front()[0] - rows.back()[0]) + 1 == std::ssize(rows);
  block.right_labels =
      spare > block.left_labels && std::abs(rows.front().back() - rows.back().back()) + 1 == std::ssize(rows);
  const auto has_disc = [&](const std::vector<int>& row) {
    return std::any_of(row.begin() + block.left_labels, row.end() - block.right_labels, [](int n) { return n != 0; });
  };
  return std::any_of(rows.begin(), rows.end(), has_disc) ? std::optional(block) : std::nullopt;
}

/// Whether a line that reads as a position is as likely the first row of a grid: "XO--  White to move". Only such a
/// line waits for the next, since a program that writes a position down a pipe may be waiting for the answer.
bool may_be_first_row(const Line& line) {
  constexpr std::size_t toy_board = 9;
  const std::string row = row_of(line).text;
  const bool is_phrase = line.text.find(' ', row.size()) != std::string::npos, is_set_off = row.ends_with("  ");
  if (trimmed(row).size() > max_size || line.text.find(';') != std::string::npos) return false;
  return trimmed(row).size() <= toy_board ? is_set_off || is_phrase : is_set_off && is_phrase;
}

std::optional<Block> find_margins(Lookahead& lines, std::size_t start) {
  constexpr int most_positions = 3;  // Lines such as "XO--  Black 2": a margin has room for two scores and a side.
  if (lines[start].kind == Kind::one_line && !may_be_first_row(lines[start].line)) return std::nullopt;
  Block block;
  int positions = 0;
  for (std::size_t index = start; continues_block(lines, start, index); ++index) {
    const Entry& entry = lines[index];
    const Line row = row_of(entry.line);
    if (entry.kind != Kind::row && !(row.text != entry.line.text && is_row(row))) break;
    if (entry.kind == Kind::one_line && ++positions > most_positions) return std::nullopt;
    add_row(block, entry.line);
  }
  // A caption, or the next grid, may have been taken for more rows.
  while (!block.margins.empty() && !Rows(block).is_whole()) {
    if (block.margins.back().number == block.rows.back().number) block.margins.pop_back();
    block.rows.pop_back();
  }
  if (block.margins.empty()) return std::nullopt;
  // A title may start with marks that are squares too: "*** Game 1", or "## Game 1" over "## Round 2".
  const auto words_in = [](const Line& row) { return split(row.text, square_gaps).size(); };
  const auto is_marks = [](const Line& row) { return trimmed(row.text, " #*-_.+").empty(); };
  const bool starts_with_title =
      block.margins[0].number == block.rows[0].number && words_in(block.rows[0]) < words_in(block.rows[1]);
  const bool is_all_title =
      block.margins.size() == block.rows.size() && std::all_of(block.rows.begin(), block.rows.end(), is_marks);
  return starts_with_title || is_all_title ? std::nullopt : std::optional(block);
}

}  // namespace

std::optional<Block> find_block(Lookahead& lines, std::size_t start) {
  const std::optional<Block> numbers = find_numbers(lines, start);
  return numbers ? numbers : find_margins(lines, start);
}

}  // namespace othorro::text
