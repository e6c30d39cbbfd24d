// Checks the proof of a score. docs/solving.md gives the format.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <limits>
#include <optional>
#include <string>

#include "othorro/engine.hpp"

namespace othorro {

inline constexpr std::uint64_t all_leaves = std::numeric_limits<std::uint64_t>::max();

struct ProofCheckOptions {
  /// How many leaves to solve again. Fewer than all is a sample, which the seed draws. A sample proves nothing.
  std::uint64_t leaves = all_leaves;
  std::uint64_t seed = 1;
  StopCheck stop{};
  /// Told the share of those leaves that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
};

struct ProofFault {
  std::uint64_t line = 0;
  std::string reason;
};

struct ProofReport {
  /// The first claim, which is the result: lower <= score <= upper, for the side to move.
  std::optional<Position> position{};
  int lower = 0;
  int upper = 0;
  std::uint64_t steps = 0;
  std::uint64_t leaves = 0;
  /// The leaves that the engine has confirmed. The others are taken on trust.
  std::uint64_t solved = 0;
  /// The first fault that was found.
  std::optional<ProofFault> fault{};

  /// Whether every step follows and every leaf was solved again. Only then is the result proved.
  [[nodiscard]] bool complete() const { return !fault && solved == leaves; }
};

/// Checks every step with the rules of the reference, and uses the engine only to solve leaves. It starts with
/// the leaves that are the fewest steps below the first claim. Text that is not a
/// proof, or is in a later format, is an Error.
ProofReport check_proof(Engine& engine, std::istream& input, const ProofCheckOptions& options = {});

}  // namespace othorro
