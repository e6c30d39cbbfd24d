// Reads lines of text however they were saved.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "othorro/error.hpp"

namespace othorro {

/// Reads UTF-8, or UTF-16 that starts with a byte order mark. A line may end with LF, CRLF or CR. The reader never
/// waits for more than the line that it returns, so it suits a dialogue too.
class LineReader {
 public:
  explicit LineReader(std::istream& input);

  /// The next line in UTF-8, without its ending; nothing at the end. A line past max_line_bytes is an Error, and the
  /// next call goes on after it.
  std::optional<std::string> next();
  /// The number of the last line read, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  int next_unit();

  std::streambuf* input_;
  int first_byte_ = 0;    // It tells the encoding.
  int last_unit_ = '\n';  // The last one read, which ends a line unless that line was too long.
  std::uint64_t line_ = 0;
};

}  // namespace othorro
