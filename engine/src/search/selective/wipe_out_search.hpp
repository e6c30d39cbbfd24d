// Finds a forced wipe-out a few plies off on the flat 8x8 board, with no pruning. ProbCut misses those, because the
// positions on the way look ordinary. On a torus a wipe-out is worth only its discs, and a ring can undo it.
#pragma once

#include "bitboard/kernels.hpp"

namespace othorro {

/// A pass takes no ply. Each position that it expands counts as a node.
class WipeOutSearch {
 public:
  /// The most plies that callers search, after the move that they are testing.
  static constexpr int max_plies = 6;

  WipeOutSearch(const Kernels<8>& kernels, std::uint64_t& nodes) : kernels_(kernels), nodes_(nodes) {}

  /// Whether the mover, who has those moves, can take the other side's last disc within so many plies.
  bool wins(const Board<8>& board, Bits<8> moves, int plies) {
    if (plies == 0 || has_corner(board.other)) return false;
    if (moves.any()) return has_child(board, moves, &WipeOutSearch::loses, plies - 1, true);
    const Bits<8> replies = kernels_.legal_moves(board.passed());
    return replies.any() && loses(board.passed(), replies, plies);
  }

  /// Whether the mover loses its last disc within so many plies, whatever it plays.
  bool loses(const Board<8>& board, Bits<8> moves, int plies) {
    if (!board.mover.any()) return true;
    if (plies == 0 || has_corner(board.mover)) return false;
    if (moves.any()) return plies > 1 && !has_child(board, moves, &WipeOutSearch::wins, plies - 1, false);
    const Bits<8> replies = kernels_.legal_moves(board.passed());
    return replies.any() && wins(board.passed(), replies, plies);
  }

 private:
  using Question = bool (WipeOutSearch::*)(const Board<8>&, Bits<8>, int);

  static bool has_corner(Bits<8> discs) { return (discs.words[0] & 0x8100000000000081) != 0; }

  /// Whether some child gives that answer to the question.
  bool has_child(const Board<8>& board, Bits<8> moves, Question question, int plies, bool answer) {
    ++nodes_;
    std::array<Bits<8>, max_lanes<8>> mover, other, replies;
    std::array<std::int64_t, max_lanes<8>> values;
    const Nodes<8> children{mover.data(), other.data(), replies.data(), values.data(), max_lanes<8>};
    while (moves.any()) {
      const int count = kernels_.expand(board, moves, 1, Detail::moves, children, 0);
      for (int at = 0; at < count; ++at) {
        if ((this->*question)(children.board(at), replies[at], plies) == answer) return true;
      }
    }
    return false;
  }

  const Kernels<8>& kernels_;
  std::uint64_t& nodes_;
};

}  // namespace othorro
