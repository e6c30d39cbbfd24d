#include "formats/text/grid.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "formats/text/notations.hpp"
#include "othorro/notation.hpp"

namespace othorro::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;
std::string_view without_gaps(std::string_view text) { return trimmed(text, square_gaps); }

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return !is_gap(c) && (c & 0xC0) != 0x80; });
}

/// The ways to name column 0, 1, 2 and so on.
constexpr std::array<std::string (*)(int), 6> namings = {
    column_name,
    [](int column) { return column_name(column < 'i' - 'a' ? column : column + 1); },  // Go has no i.
    [](int column) { return std::to_string(column); },
    [](int column) { return std::to_string(column + 1); },
    [](int column) { return std::to_string(column % 10); },
    [](int column) { return std::to_string((column + 1) % 10); }};

bool has_bar(const Line& line) { return line.text.find('|') != npos; }
bool has_number(const Line& line) { return line.text.find_first_of("123456789") != npos; }

}  // namespace

std::optional<int> header_width(const Line& line) {
  std::string text = lower(without_gaps(line.text));
  if (text.empty() || (text[0] != 'a' && !is_digit(text[0]))) return std::nullopt;
  std::erase_if(text, is_gap);
  for (const auto naming : namings) {
    std::string names;
    int width = 0;
    while (names.size() < text.size() && text.starts_with(names)) names += naming(width++);
    if (names == text && width >= min_size) return width;
  }
  return std::nullopt;
}

std::optional<std::vector<int>> column_order(const Line& line, std::size_t width) {
  const std::string text = lower(line.text);
  std::vector<std::string_view> names = split(text, square_gaps);
  // Letters that are run together may be a word, such as "bad". They are taken for names only if they go backwards.
  if (names.size() == 1 && names[0].size() == width && std::is_sorted(names[0].rbegin(), names[0].rend()) &&
      !(width == 2 && is_digit(names[0][0]))) {
    const std::string_view word = names[0];
    names.clear();
    for (std::size_t i = 0; i < width; ++i) names.push_back(word.substr(i, 1));
  }
  if (width < min_size || width > max_size || names.size() < width) return std::nullopt;
  for (const auto naming : namings) {
    std::vector<int> order(width, -1);
    for (int column = 0; column < static_cast<int>(width); ++column) {
      const std::size_t place = std::find(names.begin(), names.end(), naming(column)) - names.begin();
      if (place >= width) break;
      order[place] = column;
    }
    if (std::find(order.begin(), order.end(), -1) == order.end()) return order;
  }
  return std::nullopt;
}

void fill_blank_squares(std::string& text) {
  const std::size_t first = text.find('|');
  if (std::count(text.begin(), text.end(), '|') <= min_size || !trimmed(text.substr(0, first), " 0123456789").empty()) {
    return;
  }
  std::string filled = text;
  for (std::size_t bar = first, next = 0; (next = text.find('|', bar + 1)) != npos; bar = next) {
    const std::string_view inside = trimmed(std::string_view(text).substr(bar + 1, next - bar - 1));
    if (inside.size() > 1 || (inside.size() == 1 && !parse_side(inside))) return;
    if (inside.empty() && next > bar + 1) filled[(bar + next) / 2] = '-';
  }
  text = filled;
}

bool is_row(const Line& line) {
  const std::string_view text = trimmed(without_gaps(line.text), "123456789");
  const std::size_t squares = std::count_if(text.begin(), text.end(), is_square);
  return 2 * squares > count_characters(text) && (squares >= 2 || !has_number(line));
}

bool is_title_like_a_row(Lookahead& lines, std::size_t index) {
  const std::string_view text = without_gaps(lines[index].line.text), word = text.substr(0, text.find(' '));
  const bool is_rule = word.find_first_not_of(word.substr(0, 1)) == npos;
  const bool is_board = only_squares(text) && word == text && side_length(text.size());
  const bool is_faulty_board = word.size() >= 9 && !is_rule;  // It must be reported, and not skipped.
  const bool has_mixed_case = text.find_first_of("XOBW") != npos && text.find_first_of("xobw") != npos;
  if (is_board || is_faulty_board || (only_squares(text) && !has_mixed_case && !(is_rule && word == text)))
    return false;
  if (!lines.touches(index + 1, Kind::row)) return true;
  const Rows below(lines, index + 1);
  const bool would_fit = only_squares(text) && count_characters(text) == below.width();
  return below.is_whole() && !would_fit && !Rows(lines, index).is_whole();
}

Rows::Rows(Lookahead& lines, std::size_t start) {
  if (lines[start].kind == Kind::header && !find_block(lines, start)) header_ = lines[start++].line;
  Block block = find_block(lines, start).value_or(Block{});
  const bool is_plain = block.rows.empty() && lines[start].kind == Kind::row;
  while (is_plain && block.rows.size() < most_lines && (block.rows.empty() || lines.touches(start, Kind::row))) {
    block.rows.push_back(lines[start++].line);
  }
  measure(std::move(block));
}

/// Drops the rules of a frame and the rows' labels, and finds how wide the grid is.
void Rows::measure(Block block) {
  margins_ = std::move(block.margins);
  numeric_ = block.is_numeric;
  line_count_ = block.rows.size();
  // "+---+" is squares too, so it is a rule only among rows that have bars or numbers.
  const bool framed = std::any_of(block.rows.begin(), block.rows.end(), has_bar);
  const bool ruled = framed || std::count_if(block.rows.begin(), block.rows.end(), has_number) > 1;
  for (const Line& line : block.rows) {
    if (!ruled || !trimmed(line.text, " +-=").empty()) rows_.push_back({line});
  }
  if (rows_.size() > 1 && block.left_labels) strip_numbers(true);
  if (rows_.size() > 1 && block.right_labels) strip_numbers(false);

  std::size_t spaced = 0;
  for (Row& row : rows_) {
    row.width = numeric_ ? split(row.line.text, square_gaps).size() : count_characters(row.line.text);
    if (without_gaps(row.line.text).find_first_of(square_gaps) != npos) ++spaced;
  }
  drawn_ = drawn_ || header_ || framed || !margins_.empty() || (rows_.size() > 1 && 2 * spaced > rows_.size());
  const auto rank = [&](std::size_t width) {
    const auto count = std::count_if(rows_.begin(), rows_.end(), [&](const Row& row) { return row.width == width; });
    return std::tuple(count, width == rows_.size(), side_length(width).has_value(), width);
  };
  for (const Row& row : rows_) width_ = rank(row.width) > rank(width_) ? row.width : width_;

  const bool several = width_ > 0 && rows_.size() > width_ && (rows_.size() % width_ == 0 || line_count_ == most_lines);
  if (several && rows_.size() == line_count_ && (drawn_ || !could_be_boards())) {
    rows_.resize(width_);
    line_count_ = width_;
    std::erase_if(margins_, [&](const Line& margin) { return margin.number > rows_.back().line.number; });
  }
}

/// Blanks the row numbers at one end out, so that columns stay as they are. The second row shows whether there are any,
/// and from where they count, since its number cannot be the disc '0'.
void Rows::strip_numbers(bool left) {
  const std::string_view second = without_gaps(rows_[1].line.text);
  const std::string_view first = without_gaps(rows_[0].line.text);
  if (first.empty() || second.empty()) return;
  padded_ = padded_ || (left && second.size() > 1 && second[0] == '0' && second[1] != '0' && is_digit(second[1]));
  const auto label = [&](int number) { return (padded_ && number < 10 ? "0" : "") + std::to_string(number); };
  const auto has_label = [&](std::string_view text, int number) {
    return left ? text.starts_with(label(number)) : text.ends_with(label(number));
  };
  if (!is_digit(left ? second.front() : second.back())) return;

  int top = max_size;
  while (top > 1 && !(has_label(first, top) && has_label(second, top - 1))) --top;
  const bool descending = top > 1;
  if (!descending && !has_label(second, 1) && !has_label(second, 2)) return;
  int number = descending ? top : has_label(second, 1) ? 0 : 1;
  const bool agrees = !top_number_ || descending == descending_;
  drawn_ = true;
  top_number_ = number;
  descending_ = descending;
  for (Row& row : rows_) {
    const std::string_view text = without_gaps(row.line.text);
    const std::size_t start = text.data() - row.line.text.data();
    const std::size_t length = label(number).size();
    if (agrees && has_label(text, number)) {
      row.line.text.replace(left ? start : start + text.size() - length, length, length, ' ');
    } else if (!row.misnumbered_at) {
      row.misnumbered_at = left ? start : start + text.size();
    }
    number += descending ? -1 : 1;
  }
}

/// Whether each line is as long as a one-line position. Short ones that end in a disc are too like rows to count.
bool Rows::could_be_boards() const {
  const auto has_side = [](const Row& row) { return has_side_attached(without_gaps(row.line.text)); };
  return side_length(width_) || (width_ > 10 && std::all_of(rows_.begin(), rows_.end(), has_side));
}

bool Rows::is_whole() const {
  const auto fits = [this](const Row& row) { return row.width == width_ && !row.misnumbered_at; };
  return rows_.size() == width_ && width_ >= min_size && std::all_of(rows_.begin(), rows_.end(), fits);
}

bool Rows::is_grid() const {
  const std::size_t count = rows_.size();
  if (drawn_) return true;
  if (count == 1) return false;
  if (!could_be_boards()) return width_ <= max_size || count + 1 >= width_ || line_count_ == most_lines;
  // Each line could be a board. Near the shape of a grid they may as well be a faulty grid, which read() refuses.
  if (width_ > max_size) return false;
  return width_ == 4 || (count + 1 >= width_ && count <= width_ + 1) || count == 2 * width_;
}

void Rows::read_row(const Row& row, Alphabet& alphabet, std::vector<Cell>& cells) const {
  Cursor cursor(row.line, row.misnumbered_at.value_or(0));
  if (row.misnumbered_at) cursor.expected("the row's number, counting up from 0 or 1, or down to it");
  const std::size_t end = cells.size() + width_;
  while (cells.size() < end && !cursor.skip(square_gaps).at_end()) {
    cells.push_back(numeric_ ? alphabet.read_number(cursor) : alphabet.read_symbol(cursor));
  }
  if (!cursor.skip(square_gaps).at_end() || cells.size() != end) cursor.fail(wrong_row(width_, row.width));
}

Reading Rows::read(std::span<const Line> around) const {
  if (rows_.empty()) {
    Cursor(*header_).fail("expected rows of squares below these coordinates, with a symbol for each empty square");
  }
  const Cursor start(rows_.front().line);
  if (width_ > max_size) {
    start.fail("the rows are too long: boards go up to size " + std::to_string(max_size) +
               "; a one-line position needs its side");
  }
  Alphabet alphabet;
  std::vector<Cell> cells;
  for (const Row& row : rows_) read_row(row, alphabet, cells);

  if (rows_.size() != width_) {
    const bool ambiguous = !drawn_ && could_be_boards();
    start.fail(wrong_rows(width_, rows_.size()) +
               (ambiguous ? "; if each line is a position, write its side after it" : ""));
  }
  if (header_ && header_width(*header_) != static_cast<int>(width_)) {
    Cursor(*header_).fail("expected the names of " + std::to_string(width_) + " columns, as the rows have");
  }
  const int size = static_cast<int>(width_);
  if (descending_ && top_number_ != size && top_number_ != size - 1) {
    start.fail("expected the rows' numbers to count down to 0 or 1");
  }
  std::vector<int> order(width_);  // For each place in a row, its column.
  std::iota(order.begin(), order.end(), 0);
  for (bool is_named = header_.has_value(); const Line& line : around) {
    const std::optional<std::vector<int>> names = column_order(line, width_);
    if (!names) continue;
    if (std::exchange(is_named, true) && *names != order)
      Cursor(line).fail("these names of the columns contradict the others");
    order = *names;
  }
  std::vector<Cell> placed(cells.size());
  for (int i = 0; i < size * size; ++i) {
    placed[(descending_ ? size - 1 - i / size : i / size) * size + order[i % size]] = cells[i];
  }
  return {{make_position(start, size, placed), false, header_.value_or(rows_.front().line).number}, alphabet};
}

}  // namespace othorro::text
