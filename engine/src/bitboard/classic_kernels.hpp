// The kernels that the selective search uses. It evaluates children one at a time, since most are never needed.
#pragma once

#include "bitboard/learned/learned_evaluation.hpp"
#include "bitboard/nodes.hpp"

namespace othorro {

/// The children of one position, in list order, with an array for each field.
struct alignas(64) ClassicChildren {
  /// A whole number of vectors, with a slot for each move that a position could have.
  using Column = std::array<Word, 64>;

  Column mover;
  Column other;
  Column moves;
  Column threats;
  /// The number of `moves`, in which a corner counts twice.
  Column mobility;
  /// The potential mobility: the number of empty squares next to the other side's discs.
  Column openings;

  [[nodiscard]] ClassicNode node(int at) const { return {mover[at], other[at], moves[at], threats[at]}; }
};

struct ClassicKernels {
  ClassicNode (*describe)(const Board<8>& board);
  /// The node must have a move.
  void (*expand)(const ClassicNode& node, ClassicChildren& children);
  int (*forecast)(const LearnedEvaluation& evaluation, const ClassicNode& node);
};

}  // namespace othorro
