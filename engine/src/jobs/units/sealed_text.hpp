// The checksummed text format that all the files of a job share:
//
//   KIND FORMAT
//   KEY VALUE        any number of lines
//   checksum HEX     of all that is above
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "othorro/position.hpp"

namespace othorro::jobs {

inline constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

/// 64-bit FNV-1a. It guards against accidents, not forgery.
class Checksum {
 public:
  void add(std::string_view text);
  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

/// The line "KEY VALUE", with its newline.
std::string field(std::string_view key, std::string_view value);
std::string field(std::string_view key, std::uint64_t value);
/// `text`, and then the line of its checksum.
std::string sealed(const std::string& text);

/// Reads the lines between the first and the checksum. Whatever is not as expected is an Error.
class SealedLines {
 public:
  SealedLines(std::string_view kind, std::uint64_t latest_format, std::string_view text);

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  std::string_view next();
  /// These three read the next line, which must have that key.
  std::string_view value(std::string_view key);
  std::uint64_t number(std::string_view key, std::uint64_t low, std::uint64_t high);
  int count(std::string_view key, int low, int high) { return static_cast<int>(number(key, low, high)); }
  /// Reads the line that gives the topology of the positions after it.
  void read_topology();

  /// The errors of these four name the line that was read last.
  [[nodiscard]] int to_score(std::string_view text, int most) const;
  [[nodiscard]] Position to_position(std::string_view text, const std::string& expected) const;
  [[nodiscard]] std::uint64_t to_number(std::string_view text, std::uint64_t low, std::uint64_t high) const;
  [[noreturn]] void fail(const std::string& expected) const;

 private:
  std::string_view rest_;
  std::size_t line_ = 0;
  Topology topology_ = Topology::torus;
};

}  // namespace othorro::jobs
