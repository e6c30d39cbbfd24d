// What is claimed of a kernel.
//
// Each *_claims.hpp calls the kernels of one layout, and pairs each result with what it should be. It is compiled
// twice: on formulas, to state what must be proved, and on real vectors, to run the real kernel on a counterexample.
// The .cpp in isa/ that includes it defines the conversions between bits and its vectors.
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

/// A claim that `actual` equals `expected` wherever `given` holds. `expected` may be computed from a result that
/// another claim of the same layout proves. The two formulas are then identical, and Z3 is not needed.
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
  /// Gives a new unconstrained bit, for the inputs that a kernel must not depend on, such as bits outside the board.
  std::function<Bit()> unspecified;
};

using Kernel = Claims(const Inputs& inputs);

/// A claim that none of `bits` is set.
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
