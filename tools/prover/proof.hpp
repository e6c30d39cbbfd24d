// Proves one rule, for one layout on one size and topology.
#pragma once

#include <array>
#include <chrono>
#include <string_view>

#include "claims/claim.hpp"
#include "othorro/limits.hpp"
#include "othorro/verify.hpp"

namespace othorro::prover {

struct Layout {
  std::string_view name;
  int smallest_size;
  int largest_size;
  Kernel* on_formulas;
  Kernel* on_real_vectors;
};

inline constexpr std::array layouts{
    Layout{"word", min_size, 8, formula_lanes::word_claims, portable::word_claims},
    Layout{"rows", 9, max_size, formula_lanes::row_claims, portable::row_claims},
    Layout{"sliced", min_size, max_size, formula_planes::sliced_claims, portable::sliced_claims},
};

enum class Rule : std::uint8_t { moves, flips };

struct Theorem {
  Layout layout;
  Topology topology;
  int size;
  Rule rule;
};

struct ProofResult {
  bool proved = false;
  /// A board on which the real kernel is wrong.
  std::optional<Mismatch> refutation{};
  /// Unless it is proved: why not.
  std::string reason{};
  double seconds = 0;
};

/// `timeout` is for each question to Z3.
ProofResult prove(const Theorem& theorem, std::chrono::duration<double> timeout);

}  // namespace othorro::prover
