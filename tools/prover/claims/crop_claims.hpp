// The claim that lets perft and minmax carry a few discs to a smaller torus (engine/src/bitboard/crop.hpp). It is about
// the rules alone: that each kernel follows them on the smaller torus is another proof.
#pragma once

#include "claims/claim.hpp"

namespace othorro::prover {

/// Discs that leave `gap` rows and columns free on a torus one size smaller than the board, or on 12x12 if that is
/// less, have the same moves and flips on both. Smaller tori follow, one size at a time. There is no claim up to 8x8.
Claims crop_claims(const Inputs& inputs, int gap = 2);

}  // namespace othorro::prover
