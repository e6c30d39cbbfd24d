// Splits a claim into small questions, of which many have the same shape.
#pragma once

#include "claims/claim.hpp"

namespace othorro::prover {

/// One way for a claim to fail.
struct Failure {
  Bit formula;
  /// Optional: `formula` can be true only where one of these is, and they are much easier to rule out.
  Wires causes{};
};

/// The claim is false exactly where one of these is true. Each is about one line through the move, or else one bit.
std::vector<Failure> failures(const Claim& claim, const BoardFormula& board, std::optional<Square> move);

}  // namespace othorro::prover
