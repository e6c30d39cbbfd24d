#include "othorro/line_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <istream>

#include "othorro/limits.hpp"

namespace othorro {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

// The first byte of UTF-16's byte order mark. Neither occurs in UTF-8.
constexpr int little_endian_mark = 0xFF;
constexpr int big_endian_mark = 0xFE;

bool is_utf16(int first_byte) { return first_byte == little_endian_mark || first_byte == big_endian_mark; }
bool ends_line(int unit) { return unit == '\n' || unit == '\r' || unit == end_of_input; }

/// std::filesystem::path is the one conversion that every standard library has and none deprecates. It throws on an
/// unpaired surrogate, and no character that needs surrogates has a meaning here, so they are all replaced.
std::string to_utf8(std::u16string units) {
  std::replace_if(
      units.begin(), units.end(), [](char16_t unit) { return unit >= 0xD800 && unit < 0xE000; }, u'\uFFFD');
  return std::filesystem::path(units).string();
}

}  // namespace

LineReader::LineReader(std::istream& input) : input_(input.rdbuf()) {}

/// A byte of UTF-8, or 16 bits of UTF-16.
int LineReader::next_unit() {
  const int first = input_->sbumpc();
  if (!is_utf16(first_byte_) || input_->sgetc() == end_of_input) return first;
  return first_byte_ == little_endian_mark ? first | input_->sbumpc() << 8 : first << 8 | input_->sbumpc();
}

std::optional<std::string> LineReader::next() {
  if (line_ == 0) first_byte_ = input_->sgetc();
  // Skip what is left of a line that was too long. A stream may never end that line, so the skipping has a limit too.
  for (std::size_t skipped = 0; !ends_line(last_unit_); last_unit_ = next_unit()) {
    if (++skipped <= 512 * max_line_bytes) continue;
    last_unit_ = end_of_input;
    throw Error("line " + std::to_string(line_) + ": it goes on past 512 MiB, so the rest of the input is not read");
  }
  if (last_unit_ == end_of_input) return std::nullopt;

  int unit = next_unit();
  // A file that was converted to CRLF twice has CR CR LF.
  if (last_unit_ == '\r' && unit == '\r' && input_->sgetc() == '\n') unit = next_unit();
  if (last_unit_ == '\r' && unit == '\n') unit = next_unit();
  if (unit != end_of_input) ++line_;
  std::u16string units;
  for (; !ends_line(unit) && units.size() <= max_line_bytes; unit = next_unit()) units += static_cast<char16_t>(unit);
  last_unit_ = unit;

  std::string text = is_utf16(first_byte_) ? to_utf8(units) : std::string(units.begin(), units.end());
  if (text.size() > max_line_bytes) {
    if (text.find('\0') != std::string::npos) last_unit_ = end_of_input;  // It is not text, so no good line follows.
    throw Error("line " + std::to_string(line_) + ": it is longer than the limit of 1 MiB");
  }
  if (constexpr std::string_view mark = "\uFEFF"; text.starts_with(mark)) text.erase(0, mark.size());
  if (unit == end_of_input && text.empty()) return std::nullopt;
  return text;
}

}  // namespace othorro
