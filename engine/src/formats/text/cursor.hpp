// A line of text, and a cursor on it whose errors name the line and the column.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/words.hpp"

namespace othorro::text {

/// A line of a file, a part of one, or several lines with '\n' between them.
struct Line {
  std::uint64_t number = 0;
  std::string text;
  std::size_t indent = 0;  // The columns before `text`.
};

/// `raw` without trailing spaces, colours and invisible characters, with every kind of space as ' ', with box-drawing
/// characters as '|' and '=', and with drawn discs as letters.
std::string tidy(std::string_view raw);
/// The words between `gaps`, as views into `text`.
std::vector<std::string_view> split(std::string_view text, std::string_view gaps);

constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

class Cursor {
 public:
  explicit Cursor(const Line& line, std::size_t offset = 0) : line_(&line), offset_(offset) {}

  [[nodiscard]] std::uint64_t line_number() const;
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool at_end() const { return offset_ == line_->text.size(); }
  /// '\0' at the end.
  [[nodiscard]] char peek() const { return line_->text[offset_]; }
  [[nodiscard]] std::string_view rest() const { return std::string_view(line_->text).substr(offset_); }
  /// A copy of the next `length` bytes, whose errors name the same lines and columns as they would here.
  [[nodiscard]] Line excerpt(std::size_t length = std::string::npos) const;

  void advance(std::size_t count = 1) { offset_ += count; }
  /// Goes past any of `characters`.
  Cursor& skip(std::string_view characters = " \n");
  /// Goes past `word` if that comes next, in any letter case. `word` is in lower case.
  bool take(std::string_view word);
  std::string_view take_while(bool (*fits)(char));
  /// Up to the end or to one of `characters`.
  std::string_view take_until(std::string_view characters);
  /// Goes past a string in single or double quotes, if one comes next, and gives what is inside.
  std::optional<std::string_view> take_quoted();

  /// Throws an Error about this place.
  [[noreturn]] void fail(const std::string& message) const;
  /// Throws "expected WHAT, not 'c'", where c is the character at the cursor.
  [[noreturn]] void expected(const std::string& what) const;
  /// Runs `work`, and puts this line and column in front of any Error that it throws.
  template <class Work>
  auto blame(const Work& work) const try {  // NOLINT(*-use-nodiscard)
    return work();
  } catch (const Error& error) {
    fail(error.what());
  }

 private:
  const Line* line_;
  std::size_t offset_;
};

}  // namespace othorro::text
