// perft --check and perft --against: compare counts with those of a suite, or of another program.
#pragma once

#include <optional>
#include <string>

#include "flags/position_flags.hpp"

namespace othorro::cli {

struct PerftChecks {
  /// With a suite, the deepest field to check.
  std::optional<int> depth{};
  bool suite = false;
  std::optional<std::string> command{};
  std::optional<Seconds> timeout{};
  bool json = false;
};

Exit run_perft_checks(const PerftChecks& checks, const Engine& engine, const PositionFlags& positions);

}  // namespace othorro::cli
