// The counts that a line of a perft suite expects.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace othorro {

struct ExpectedCount {
  int depth = 0;
  std::uint64_t leaves = 0;

  friend bool operator==(const ExpectedCount&, const ExpectedCount&) = default;
};

/// Reads ";D1 4 ;D2 12". Any other field is an Error that quotes it, because a skipped typo would seem to pass.
std::vector<ExpectedCount> parse_perft_fields(std::string_view fields);

}  // namespace othorro
