// Reads lines of text however they were saved.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "othorro/error.hpp"

namespace othorro {

/// Takes UTF-8 or UTF-16, with or without a byte order mark, and LF, CRLF or CR. It never waits for more than the
/// line that it returns, so it suits a dialogue too.
class LineReader {
 public:
  explicit LineReader(std::istream& input);

  /// The next line in UTF-8, without its ending; nothing at the end. A line past max_line_bytes is an Error, and the
  /// next call goes on after it.
  std::optional<std::string> next();
  /// The number of the last line read, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  int next_unit();
  int first_unit();
  int skip_long_line();

  std::streambuf* input_;
  Encoding encoding_ = Encoding::unknown;
  std::uint64_t line_ = 0;
  bool after_return_ = false;
  bool in_long_line_ = false;
  bool ended_ = false;
};

}  // namespace othorro
