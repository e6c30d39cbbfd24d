// Grids whose lines do not look like rows one at a time: grids of numbers, and grids with text beside them.
#pragma once

#include <optional>
#include <vector>

#include "formats/text/lookahead.hpp"

namespace othorro::text {

struct Block {
  /// Without the text beside them, which is in `margins`.
  std::vector<Line> rows{};
  std::vector<Line> margins{};
  std::size_t line_count = 0;
  /// Whether the squares are numbers, and if so, whether those at either end of a row are its label instead.
  bool numeric = false;
  bool left_labels = true;
  bool right_labels = true;
};

/// The block whose first row is lines[index].
std::optional<Block> find_block(Lookahead& lines, std::size_t index);

}  // namespace othorro::text
