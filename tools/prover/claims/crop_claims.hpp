// The claim that lets perft and minmax carry a few discs to a smaller torus (engine/src/bitboard/crop.hpp). It is about
// the rules alone: that each kernel follows them on the smaller torus is another proof.
#pragma once

#include "claims/claim.hpp"

namespace othorro::prover {

/// Compares the board with a torus one size smaller, or 12x12 if that is less: discs that leave `gap` rows and columns
/// of that torus free have the same moves and flips on both. Smaller tori follow by induction, down to 8x8.
Claims crop_claims(const Inputs& inputs, int gap = 2);

}  // namespace othorro::prover
