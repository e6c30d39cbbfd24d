#include "text/grid.hpp"

#include <algorithm>
#include <map>

#include "othorro/notation.hpp"
#include "text/symbols.hpp"

namespace othorro::text {
namespace {

constexpr std::string_view gaps = " |,;:\"[]";
constexpr std::size_t npos = std::string_view::npos;

bool is_gap(char c) { return gaps.find(c) != npos; }

std::string_view trimmed(std::string_view text, std::string_view characters = gaps) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return !is_gap(c) && (c & 0xC0) != 0x80; });
}

bool only_squares(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_square(c) || is_gap(c); });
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

bool has_bar(const Line* line) { return line->text.find('|') != npos; }
bool has_number(const Line* line) { return line->text.find_first_of("123456789") != npos; }
bool is_rule(const Line* line) { return line->text.find_first_not_of(" +-=") == npos; }

std::string plural(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace

std::optional<int> header_width(const Line& line) {
  std::string text = lower(trimmed(line.text));
  if (text.empty() || (text[0] != 'a' && !is_digit(text[0]))) return std::nullopt;
  std::erase_if(text, is_gap);
  int width = count_names(text, column_name);
  for (const int first : {0, 1}) {
    width = std::max({width, count_names(text, [first](int i) { return std::to_string(first + i); }),
                      count_names(text, [first](int i) { return std::to_string((first + i) % 10); })});
  }
  return width >= min_size ? std::optional(width) : std::nullopt;
}

bool is_row(const Line& line) {
  const std::string_view text = trimmed(trimmed(line.text), "123456789");
  const std::size_t squares = std::count_if(text.begin(), text.end(), is_square);
  return 2 * squares > count_characters(text) && (squares >= 2 || !has_number(&line));
}

bool could_be_title(const Line& line) {
  const std::string_view text = trimmed(line.text);
  const std::string_view word = text.substr(0, text.find(' '));
  const bool is_rule_mark = word.find_first_not_of(word.substr(0, 1)) == npos;
  if (only_squares(text) && word == text && side_length(text.size())) return false;
  if (word.size() >= 9 && !is_rule_mark) return false;  // A faulty board must be reported.
  const bool has_mixed_case = text.find_first_of("XOBW") != npos && text.find_first_of("xobw") != npos;
  return !only_squares(text) || has_mixed_case || (is_rule_mark && word == text);
}

Rows::Rows(const Line* header, std::span<const Line* const> lines) : line_count_(lines.size()) {
  if (header != nullptr) header_ = *header;
  // "+---+" is squares too, so it is a rule only among rows that have bars or numbers.
  const bool framed = std::any_of(lines.begin(), lines.end(), has_bar);
  const bool ruled = framed || std::count_if(lines.begin(), lines.end(), has_number) > 1;
  for (const Line* line : lines) {
    if (!ruled || !is_rule(line)) rows_.push_back({*line});
  }
  drawn_ = header != nullptr || framed;
  if (rows_.size() > 1) strip_numbers();

  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t spaced = 0;
  for (Row& row : rows_) {
    row.width = count_characters(row.line.text);
    ++rows_by_width[row.width];
    if (trimmed(row.line.text).find_first_of(gaps) != npos) ++spaced;
  }
  drawn_ = drawn_ || (rows_.size() > 1 && 2 * spaced > rows_.size());
  const auto rank = [&](std::size_t width) {
    return std::tuple(rows_by_width[width], width == rows_.size(), side_length(width).has_value(), width);
  };
  for (const Row& row : rows_) width_ = rank(row.width) > rank(width_) ? row.width : width_;

  const bool several = width_ > 0 && rows_.size() > width_ && (rows_.size() % width_ == 0 || line_count_ == most_lines);
  if (several && rows_.size() == line_count_ && (drawn_ || !side_length(width_))) {
    rows_.resize(width_);
    line_count_ = width_;
  }
}

/// Blanks the row numbers out, so that columns stay as they are. The second row shows whether there are any, and from
/// where they count, since its number cannot be the disc '0'.
void Rows::strip_numbers() {
  const std::string second(trimmed(rows_[1].line.text));
  const bool padded = second.starts_with("01") || second.starts_with("02");
  for (const bool left : {true, false}) {
    const char digit = left ? second[padded ? 1 : 0] : second.back();
    if (digit != '1' && digit != '2') continue;
    drawn_ = true;
    int number = digit - '1';
    for (Row& row : rows_) {
      const std::string label = std::string(padded && number < 10 ? 1 : 0, '0').append(std::to_string(number));
      const std::string_view text = trimmed(row.line.text);
      const std::size_t start = text.data() - row.line.text.data();
      if (left ? text.starts_with(label) : text.ends_with(label)) {
        row.line.text.replace(left ? start : start + text.size() - label.size(), label.size(), label.size(), ' ');
      } else if (!row.misnumbered_at) {
        row.misnumbered_at = left ? start : start + text.size();
      }
      ++number;
    }
  }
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
  if (!side_length(width_)) return width_ <= max_size || count + 1 >= width_ || line_count_ == most_lines;
  // Each line could be a board. Near the shape of a grid they may as well be a faulty grid, which read() refuses.
  return width_ == 4 || (count + 1 >= width_ && count <= width_ + 1) || count == 2 * width_;
}

void Rows::read_row(const Row& row, std::vector<Cell>& cells) const {
  Cursor cursor(row.line);
  if (row.misnumbered_at) {
    cursor.advance(*row.misnumbered_at);
    cursor.expected("the row's number, counting up from 0 or 1");
  }
  const std::string wanted = "expected " + plural(width_, "square") + " in this row, not " + std::to_string(row.width);
  for (std::size_t column = 0; column < width_; ++column) {
    cursor.skip(gaps);
    if (cursor.at_end()) cursor.fail(wanted);
    cells.push_back(read_cell(cursor));
  }
  cursor.skip(gaps);
  if (!cursor.at_end()) cursor.fail(wanted);
}

Position Rows::read(Topology topology) const {
  if (rows_.empty()) Cursor(*header_).fail("expected rows of squares below these coordinates");
  const Cursor start(rows_.front().line);
  if (width_ > max_size) {
    start.fail("rows of " + plural(width_, "square") + " are too long: boards go up to size " +
               std::to_string(max_size) + "; a one-line position needs its side");
  }
  std::vector<Cell> cells;
  for (const Row& row : rows_) read_row(row, cells);

  if (rows_.size() != width_) {
    const bool ambiguous = !drawn_ && side_length(width_);
    start.fail("expected " + plural(width_, "row") + " of " + plural(width_, "square") + ", not " +
               std::to_string(rows_.size()) +
               (ambiguous ? "; if each line is a position, write its side after it" : ""));
  }
  if (header_ && header_width(*header_) != static_cast<int>(width_)) {
    Cursor(*header_).fail("expected the names of " + plural(width_, "column") + ", as the rows have");
  }
  return make_position(start, static_cast<int>(width_), topology, cells);
}

}  // namespace othorro::text
