// A line of text, and a cursor on it whose errors name the line and the column.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace othorro::text {

struct Line {
  std::uint64_t number = 0;
  std::string text;
};

/// `raw` without trailing spaces, colours and invisible characters, with every kind of space as ' ', with box-drawing
/// characters as '|' and '=', and with drawn discs as letters.
std::string tidy(std::string_view raw);
/// What comes before a '%'.
inline std::string_view uncommented(std::string_view text) { return text.substr(0, text.find('%')); }

std::string_view trimmed(std::string_view text, std::string_view characters = " ");
/// The words between `gaps`, as views into `text`.
std::vector<std::string_view> split(std::string_view text, std::string_view gaps);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
constexpr bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}
std::string lower(std::string_view text);

class Cursor {
 public:
  explicit Cursor(const Line& line) : line_(&line) {}

  [[nodiscard]] std::uint64_t line_number() const { return line_->number; }
  [[nodiscard]] bool at_end() const { return offset_ == line_->text.size(); }
  /// '\0' at the end.
  [[nodiscard]] char peek() const { return line_->text[offset_]; }
  [[nodiscard]] std::string_view rest() const { return std::string_view(line_->text).substr(offset_); }

  /// This line with spaces for all that is behind the cursor, so that columns stay as they are.
  [[nodiscard]] Line rest_as_line() const { return {line_->number, std::string(offset_, ' ').append(rest())}; }

  void advance(std::size_t count = 1) { offset_ += count; }
  /// Goes past any of `characters`.
  void skip(std::string_view characters = " ");
  /// Goes past `word` if that comes next, in any letter case. `word` is in lower case.
  bool take(std::string_view word);
  std::string_view take_while(bool (*fits)(char));
  /// Up to the end or to one of `characters`.
  std::string_view take_until(std::string_view characters);
  /// Goes past a string in single or double quotes, if one comes next, and gives what is inside.
  std::optional<std::string_view> take_quoted();

  /// Throws an Error about this place.
  [[noreturn]] void fail(const std::string& message) const;
  /// The same, naming the character that is here instead.
  [[noreturn]] void expected(const std::string& what) const;

 private:
  const Line* line_;
  std::size_t offset_ = 0;
};

}  // namespace othorro::text
