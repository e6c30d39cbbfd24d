// Finds a forced wipe-out a few plies off, with no pruning. ProbCut misses those: the positions on the way look
// ordinary.
#pragma once

#include "bitboard/classic_kernels.hpp"

namespace othorro {

/// A pass takes no ply. Each position that it expands is a node.
class WipeOutSearch {
 public:
  /// The most plies that callers search, after the move that they are testing.
  static constexpr int max_plies = 6;

  WipeOutSearch(const ClassicKernels& kernels, std::uint64_t& nodes) : kernels_(kernels), nodes_(nodes) {}

  /// Whether the mover can take the other side's last disc within so many plies.
  /// Not inlined, or a frame would hold the children of many plies and overflow a caller's small stack.
  [[gnu::noinline]] bool wins(const ClassicNode& node, int plies) {
    if (plies == 0 || has_corner(node.other) || node.is_over()) return false;
    if (node.moves == 0) return loses(node.passed(), plies);
    const ClassicChildren children = expand(node);
    for (int at = 0; at < std::popcount(node.moves); ++at) {
      if (loses(children.node(at), plies - 1)) return true;
    }
    return false;
  }

  /// Whether the mover loses its last disc within so many plies, whatever it plays.
  bool loses(const ClassicNode& node, int plies) {
    if (node.mover == 0) return true;
    if (plies == 0 || has_corner(node.mover) || node.is_over()) return false;
    if (node.moves == 0) return wins(node.passed(), plies);
    if (plies == 1) return false;
    const ClassicChildren children = expand(node);
    for (int at = 0; at < std::popcount(node.moves); ++at) {
      if (!wins(children.node(at), plies - 1)) return false;
    }
    return true;
  }

 private:
  static bool has_corner(Word discs) { return (discs & 0x8100000000000081) != 0; }

  ClassicChildren expand(const ClassicNode& node) {
    ++nodes_;
    ClassicChildren children;
    kernels_.expand(node, children);
    return children;
  }

  const ClassicKernels& kernels_;
  std::uint64_t& nodes_;
};

}  // namespace othorro
