// What the selective search asks of the kernels. It forecasts one position at a time, since most are never needed.
#pragma once

#include "bitboard/learned/learned_evaluation.hpp"
#include "bitboard/nodes.hpp"

namespace othorro {

/// The positions after the moves of one, in list order.
struct alignas(64) ClassicChildren {
  /// A whole number of vectors, with a place for a move on every square.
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
