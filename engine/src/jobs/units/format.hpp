// The text of units, results and a solve's outline. docs/cluster.md gives the formats.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "othorro/jobs.hpp"

namespace othorro::jobs {

/// The limit on the text of a unit's positions.
inline constexpr std::size_t max_unit_bytes = std::size_t{64} << 20;
/// The limit on the units of a solve, over all its splits.
inline constexpr int max_solve_units = 10 * max_units;

struct Unit {
  Part part;
  /// In a perft: the positions whose leaves are to be counted.
  std::vector<WeightedPosition> positions{};
  /// In a solve: the bounds that the proof needs at some of its leaves.
  std::vector<PositionBounds> to_prove{};
};

/// The first plies of a solve's proof. The score follows from the outline and the results alone.
struct Outline {
  /// `part.number` is the number of the last unit so far, or 0.
  Part part;
  Position root;
  int guess = 0;
  /// The positions whose bounds follow from those of their children.
  std::vector<Position> steps{};
};

/// A position's line in a unit of a perft.
std::string position_line(const WeightedPosition& entry);
std::string format_unit(const Part& part, Topology topology, std::string_view position_lines);
std::string format_unit(const Part& part, std::span<const PositionBounds> to_prove);
std::string format_outline(const Outline& outline);

/// "BOARD SIDE LOWER UPPER", and "topology torus" with its newline. Proof files use the same lines.
std::string to_string(const PositionBounds& claim);
std::string topology_line(Topology topology);

/// Text that is damaged, or in a later format, is an Error.
Unit parse_unit(std::string_view text);
Result parse_result(std::string_view text);
Outline parse_outline(std::string_view text);
/// These check the whole text against its checksum, but leave its positions unread.
Part parse_unit_part(std::string_view text);
Part parse_outline_part(std::string_view text);

}  // namespace othorro::jobs
