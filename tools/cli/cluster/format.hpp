// The unit and result files of a perft that is shared among machines. docs/cluster.md gives the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "othorro/perft.hpp"

namespace othorro::cli {

inline constexpr int max_units = 100'000;
/// Of a unit's positions, as text.
inline constexpr std::size_t max_unit_bytes = std::size_t{64} << 20;

/// 64-bit FNV-1a. It guards against accidents, not forgery.
class Checksum {
 public:
  void add(std::string_view text);
  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

struct Job {
  /// A checksum of all that `split` was asked, and of every position that it wrote.
  std::string id;
  int depth = 0;
  /// The ply at which the units' positions stand.
  int at = 0;
  int units = 0;

  friend bool operator==(const Job&, const Job&) = default;
};

/// Which part of which job a file is about.
struct Part {
  Job job;
  /// From 1.
  int number = 0;

  friend bool operator==(const Part&, const Part&) = default;
};

struct Unit {
  Part part;
  std::vector<WeightedPosition> positions;
};

struct Result {
  Part part;
  std::uint64_t leaves = 0;
};

/// A position's line in a unit.
std::string position_line(const WeightedPosition& entry);
std::string format_unit(const Part& part, Topology topology, std::string_view position_lines);
std::string format_result(const Result& result);

/// Text that is damaged, or in a later format, is an Error.
Unit parse_unit(std::string_view text);
Result parse_result(std::string_view text);
/// Checks the whole unit against its checksum, but leaves its positions unread.
Part parse_unit_part(std::string_view text);

}  // namespace othorro::cli
