// Runs the real kernel on a board that Z3 found.
#pragma once

#include "proof.hpp"

namespace othorro::prover {

/// The Inputs for which a formula is wrong.
struct Suspect {
  Position position;
  std::optional<Square> move;
  /// Constants, in the order in which they are asked for.
  Wires unspecified;
};

/// What the real kernel gets wrong on the suspect, after removing every disc and wall that makes no difference. Returns
/// nothing if the kernel is right.
std::optional<Mismatch> confirm(const Layout& layout, Suspect suspect);

}  // namespace othorro::prover
