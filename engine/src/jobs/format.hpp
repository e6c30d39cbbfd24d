// The text of units and results. docs/cluster.md gives the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "othorro/jobs.hpp"

namespace othorro::jobs {

/// Of a unit's positions, as text.
inline constexpr std::size_t max_unit_bytes = std::size_t{64} << 20;

struct Unit {
  Part part;
  std::vector<WeightedPosition> positions;
};

/// A position's line in a unit.
std::string position_line(const WeightedPosition& entry);
std::string format_unit(const Part& part, Topology topology, std::string_view position_lines);

/// Text that is damaged, or in a later format, is an Error.
Unit parse_unit(std::string_view text);
Result parse_result(std::string_view text);
/// Checks the whole unit against its checksum, but leaves its positions unread.
Part parse_unit_part(std::string_view text);

}  // namespace othorro::jobs
