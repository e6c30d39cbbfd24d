// Reads a proof's lines.
#pragma once

#include <iosfwd>
#include <vector>

#include "othorro/proof.hpp"

namespace othorro::proof {

/// lower <= score <= upper, for the side to move.
struct Bounds {
  int lower;
  int upper;
};

struct Line {
  std::uint64_t number;
  Position position;
  Bounds bounds;
  bool is_leaf;
};

struct Text {
  /// Up to the fault, if there is one.
  std::vector<Line> lines;
  /// A line that cannot be read, or a missing end.
  std::optional<ProofFault> fault;
  /// The last line gives another number of claims. A step that lacks one says better which is missing.
  std::optional<ProofFault> miscount;
};

/// Text whose first line is not that of a proof is an Error.
Text read(std::istream& input, const StopCheck& stop);

}  // namespace othorro::proof
