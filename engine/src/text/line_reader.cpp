#include "othorro/line_reader.hpp"

#include <istream>

#include "othorro/limits.hpp"

namespace othorro {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr int byte_order_mark = 0xFEFF;
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

/// Nothing that is read has a meaning past the first 65536 characters of Unicode, so surrogates are not joined.
void append_utf8(std::string& text, int unit) {
  if (unit >= 0xD800 && unit < 0xE000) unit = 0xFFFD;
  const auto tail = [unit](int shift) { return static_cast<char>(0x80 | (unit >> shift & 0x3F)); };
  if (unit < 0x80) {
    text += static_cast<char>(unit);
  } else if (unit < 0x800) {
    text += {static_cast<char>(0xC0 | unit >> 6), tail(0)};
  } else {
    text += {static_cast<char>(0xE0 | unit >> 12), tail(6), tail(0)};
  }
}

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
  for (; !ends_line(unit); unit = next_unit()) {
    if (encoding_ == Encoding::utf8) {
      text += static_cast<char>(unit);
      if (unit == 0xBF && text == utf8_byte_order_mark) text.clear();
    } else if (unit != byte_order_mark) {
      append_utf8(text, unit);
    }
    if (text.size() > max_line_bytes) {
      in_long_line_ = true;
      ended_ = text.find('\0') != std::string::npos;  // It is not text, so no good line will follow.
      throw Error("line " + std::to_string(line_) + ": it is longer than the limit of 1 MiB");
    }
  }
  after_return_ = unit == '\r';
  ended_ = unit == end_of_input;
  if (ended_ && text.empty()) return std::nullopt;
  return text;
}

}  // namespace othorro
