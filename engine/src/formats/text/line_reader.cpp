#include "othorro/line_reader.hpp"

#include <filesystem>
#include <istream>

#include "othorro/limits.hpp"

namespace othorro {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr int byte_order_mark = 0xFEFF;
constexpr int replacement_character = 0xFFFD;
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

/// Half of a character past the first 65536. None of those has a meaning here.
bool is_surrogate(int unit) { return unit >= 0xD800 && unit < 0xE000; }

bool ends_line(int unit) { return unit == '\n' || unit == '\r' || unit == end_of_input; }

}  // namespace

LineReader::LineReader(std::istream& input) : input_(input.rdbuf()) {}

/// Finds the encoding, from a byte order mark or from the zero half of an ASCII character.
int LineReader::first_unit() {
  encoding_ = Encoding::utf8;
  const int first = input_->sbumpc();
  if (first == end_of_input || (first == '\n' && input_->in_avail() <= 0)) return first;  // Do not wait for more.
  const int second = input_->sgetc();
  if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
    encoding_ = Encoding::utf16_little;
    return first | input_->sbumpc() << 8;
  }
  if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) {
    encoding_ = Encoding::utf16_big;
    return first << 8 | input_->sbumpc();
  }
  return first;
}

/// A byte of UTF-8, or 16 bits of UTF-16.
int LineReader::next_unit() {
  if (encoding_ == Encoding::unknown) return first_unit();
  const int first = input_->sbumpc();
  if (encoding_ == Encoding::utf8 || first == end_of_input) return first;
  const int second = input_->sbumpc();
  if (second == end_of_input) return first;
  return encoding_ == Encoding::utf16_little ? first | second << 8 : first << 8 | second;
}

/// Gives the unit that ends the line. A stream may never end one, so past a point the stream is given up.
int LineReader::skip_long_line() {
  constexpr std::size_t patience = 512 * max_line_bytes;
  for (std::size_t skipped = 0; skipped < patience; ++skipped) {
    if (const int unit = next_unit(); ends_line(unit)) return unit;
  }
  ended_ = true;
  throw Error("line " + std::to_string(line_) + ": it goes on past 512 MiB, so the rest of the input is not read");
}

std::optional<std::string> LineReader::next() {
  if (ended_) return std::nullopt;
  if (in_long_line_) after_return_ = skip_long_line() == '\r';
  in_long_line_ = false;

  int unit = next_unit();
  // A file that is turned into CRLF twice has CR CR LF.
  if (after_return_ && unit == '\r' && input_->sgetc() == '\n') unit = next_unit();
  if (after_return_ && unit == '\n') unit = next_unit();
  if (unit != end_of_input) ++line_;

  std::string text;
  std::u16string units;
  for (; !ends_line(unit) && text.size() + units.size() <= max_line_bytes; unit = next_unit()) {
    if (encoding_ == Encoding::utf8) {
      text += static_cast<char>(unit);
      if (unit == 0xBF && text == utf8_byte_order_mark) text.clear();
    } else if (unit != byte_order_mark) {
      units += static_cast<char16_t>(is_surrogate(unit) ? replacement_character : unit);
    }
  }
  in_long_line_ = !ends_line(unit);
  after_return_ = unit == '\r';
  ended_ = unit == end_of_input;
  if (!units.empty()) text = std::filesystem::path(units).native();  // The standard library's way to UTF-8.
  if (text.size() > max_line_bytes) {
    ended_ = ended_ || text.find('\0') != std::string::npos;  // It is not text, so no good line will follow.
    throw Error("line " + std::to_string(line_) + ": it is longer than the limit of 1 MiB");
  }
  if (ended_ && text.empty()) return std::nullopt;
  return text;
}

}  // namespace othorro
