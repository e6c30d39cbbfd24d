// perft --sizes, --isa all and --csv: one table of counts, with a row for each position and instruction set.
#pragma once

#include <vector>

#include "flags/position_flags.hpp"

namespace othorro::cli {

struct PerftSweep {
  int depth = 0;
  bool whole_board = false;
  /// One for each instruction set.
  std::vector<EngineOptions> engines{};
  bool json = false;
  bool csv = false;
};

/// Exit::difference if the instruction sets disagree.
Exit run_perft_sweep(const PerftSweep& sweep, const PositionFlags& positions);

}  // namespace othorro::cli
