#include "formats/text/grid.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "formats/text/one_line.hpp"
#include "othorro/notation.hpp"

namespace othorro::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view without_gaps(std::string_view text) { return trimmed(text, square_gaps); }

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return !is_gap(c) && (c & 0xC0) != 0x80; });
}

/// How many of name(0), name(1), ... make up `text` when run together; 0 if they do not.
template <class Name>
int count_names(std::string_view text, const Name& name) {
  int count = 0;
  for (; !text.empty(); ++count) {
    const std::string next = name(count);
    if (!text.starts_with(next)) return 0;
    text.remove_prefix(next.size());
  }
  return count;
}

bool has_bar(const Line& line) { return line.text.find('|') != npos; }
bool has_number(const Line& line) { return line.text.find_first_of("123456789") != npos; }

}  // namespace

std::optional<int> header_width(const Line& line) {
  std::string text = lower(without_gaps(line.text));
  if (text.empty() || (text[0] != 'a' && !is_digit(text[0]))) return std::nullopt;
  std::erase_if(text, is_gap);
  int width = count_names(text, column_name);
  for (const int first : {0, 1}) {
    width = std::max({width, count_names(text, [first](int i) { return std::to_string(first + i); }),
                      count_names(text, [first](int i) { return std::to_string((first + i) % 10); })});
  }
  return width >= min_size ? std::optional(width) : std::nullopt;
}

std::optional<std::vector<int>> column_order(const Line& line, std::size_t width) {
  const std::string text = lower(line.text);
  std::vector<std::string_view> names = split(text, square_gaps);
  // Run together, only names that go backwards are more likely names than a word.
  if (names.size() == 1 && names[0].size() == width && std::is_sorted(names[0].rbegin(), names[0].rend()) &&
      !(width == 2 && is_digit(names[0][0]))) {
    const std::string_view word = names[0];
    names.clear();
    for (std::size_t i = 0; i < width; ++i) names.push_back(word.substr(i, 1));
  }
  if (width < min_size || width > max_size || names.size() < width) return std::nullopt;
  using Naming = std::string (*)(int);
  const std::array<Naming, 4> namings = {
      column_name, [](int column) { return column_name(column < 'i' - 'a' ? column : column + 1); },  // Go has no i.
      [](int column) { return std::to_string(column); }, [](int column) { return std::to_string(column + 1); }};
  for (const Naming naming : namings) {
    std::vector<int> order(width, -1);
    for (int column = 0; column < static_cast<int>(width); ++column) {
      const std::string name = naming(column);
      const std::size_t place = std::find(names.begin(), names.end(), name) - names.begin();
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

bool could_be_title(const Line& line) {
  const std::string_view text = without_gaps(line.text);
  const std::string_view word = text.substr(0, text.find(' '));
  const bool is_rule_mark = word.find_first_not_of(word.substr(0, 1)) == npos;
  if (only_squares(text) && word == text && side_length(text.size())) return false;
  if (word.size() >= 9 && !is_rule_mark) return false;  // A faulty board must be reported.
  const bool has_mixed_case = text.find_first_of("XOBW") != npos && text.find_first_of("xobw") != npos;
  return !only_squares(text) || has_mixed_case || (is_rule_mark && word == text);
}

Rows::Rows(const Line* header, const Block& block)
    : margins_(block.margins), numeric_(block.numeric), line_count_(block.line_count) {
  if (header != nullptr) header_ = *header;
  // "+---+" is squares too, so it is a rule only among rows that have bars or numbers.
  const bool framed = std::any_of(block.rows.begin(), block.rows.end(), has_bar);
  const bool ruled = framed || std::count_if(block.rows.begin(), block.rows.end(), has_number) > 1;
  for (const Line& line : block.rows) {
    if (!ruled || !trimmed(line.text, " +-=").empty()) rows_.push_back({line});
  }
  drawn_ = header != nullptr || framed || !margins_.empty();
  if (rows_.size() > 1 && block.left_labels) strip_numbers(true);
  if (rows_.size() > 1 && block.right_labels) strip_numbers(false);

  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t spaced = 0;
  for (Row& row : rows_) {
    row.width = numeric_ ? split(row.line.text, square_gaps).size() : count_characters(row.line.text);
    ++rows_by_width[row.width];
    if (without_gaps(row.line.text).find_first_of(square_gaps) != npos) ++spaced;
  }
  drawn_ = drawn_ || (rows_.size() > 1 && 2 * spaced > rows_.size());
  const auto rank = [&](std::size_t width) {
    return std::tuple(rows_by_width[width], width == rows_.size(), side_length(width).has_value(), width);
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

bool Rows::could_hold(const Line& line) const {
  return only_squares(line.text) && count_characters(line.text) == width_;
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

/// For each place in a row, its column.
std::vector<int> Rows::columns(std::span<const Line> around) const {
  std::vector<int> order(width_);
  std::iota(order.begin(), order.end(), 0);
  bool named = header_.has_value();
  for (const Line& line : around) {
    const std::optional<std::vector<int>> names = column_order(line, width_);
    if (!names) continue;
    if (named && *names != order) Cursor(line).fail("these names of the columns contradict the others");
    order = *names;
    named = true;
  }
  return order;
}

Reading Rows::read(std::span<const Line> around, Topology topology) const {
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
  const std::vector<int> order = columns(around);
  std::vector<Cell> placed(cells.size());
  for (int i = 0; i < size * size; ++i) {
    placed[(descending_ ? size - 1 - i / size : i / size) * size + order[i % size]] = cells[i];
  }
  return {{make_position(start, size, topology, placed)}, alphabet};
}

}  // namespace othorro::text
