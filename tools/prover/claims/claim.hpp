// What is claimed of a kernel.
//
// The headers named *_claims.hpp call the kernels of one layout, and set each result beside what it should be. They
// are compiled twice. On formulas they give what has to be proved; on real vectors, and a board of constants, they run
// the real kernel. The unit of isa/ that includes them says how to go between bits and its vectors.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "logic/rules_formula.hpp"

namespace othorro::prover {

/// What a claim's bits are.
enum class Meaning : std::uint8_t {
  moves,    ///< the legal moves
  flips,    ///< the discs that the move flips
  discs,    ///< the board after the move, as from discs_after()
  squares,  ///< any other set of squares
  number,
};

/// That `actual` equals `expected` wherever `given` holds. What is expected may be worked out from a result that
/// another claim of the same layout is about. The two sides are then built alike, and need no solver.
struct Claim {
  std::string subject;
  Meaning meaning;
  Wires actual;
  Wires expected;
  Bit given = yes;
};

using Claims = std::vector<Claim>;

struct Inputs {
  BoardFormula board;
  /// An empty square, for the claims about its flips. Without one, they are about the legal moves.
  std::optional<Square> move;
  /// Gives the next of the bits that a kernel may be handed beside the board, and that may be anything.
  std::function<Bit()> unspecified;
};

using Kernel = Claims(const Inputs& inputs);

/// That none of `bits` is set.
inline Claim none_of(const std::string& subject, const Wires& bits) {
  return {subject, Meaning::number, {any_of(bits)}, {no}};
}

}  // namespace othorro::prover

namespace othorro {
namespace formula_lanes {
prover::Kernel word_claims, row_claims;
}
namespace formula_planes {
prover::Kernel sliced_claims;
}
namespace portable {
prover::Kernel word_claims, row_claims, sliced_claims;
}
}  // namespace othorro
