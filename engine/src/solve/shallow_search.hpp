// Orders the solver's upper plies on a flat board, where one bad move can cost millions of nodes.
//
// It is a plain alpha-beta, whose evaluation is the rank of a move.
#pragma once

#include <algorithm>
#include <array>

#include "bitboard/node_array.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

template <int Stride>
class ShallowSearch {
 public:
  static constexpr int max_depth = 10;

  /// No board will have more than `most_empties` empty squares.
  ShallowSearch(const Kernels<Stride>& kernels, Endgame<Stride>& ranker, int most_empties)
      : kernels_(kernels), ranker_(ranker), frame_(most_empties + max_lanes<Stride>), stack_(max_depth * frame_) {}

  /// Like the rank of the move that led to `board`, but `depth` plies on: the higher, the better for its side to move.
  /// The depth is even, so that the ranks are always those of that same player's moves.
  int rank(const Board<Stride>& board, int depth, const RankWeights& weights, Pacer& pacer) {
    assert(depth > 0 && depth % 2 == 0 && depth <= max_depth);
    weights_ = &weights;
    pacer_ = &pacer;
    return rank_offset + value(board, depth, -decided, decided);
  }

 private:
  /// Beyond the sum of a rank's terms.
  static constexpr int decided = rank_offset / 4;

  /// For the side to move.
  int value(const Board<Stride>& board, int depth, int alpha, int beta) {
    pacer_->advance(1);
    Bits<Stride> moves = kernels_.legal_moves(board);
    const int first = (depth - 1) * frame_;
    int count = 1;
    if (moves.any()) {
      count = kernels_.expand(board, moves, every_move, Detail::boards, stack_, first);
    } else if (kernels_.legal_moves(board.passed()).any()) {
      for (int lane = 0; lane < max_lanes<Stride>; ++lane) stack_.set_board(first + lane, board.passed());
    } else {
      return board.material() > 0 ? decided : -decided;
    }
    ranker_.rank(stack_, first, count, *weights_);

    std::int64_t* const ranks = stack_.value + first;
    int best = -decided;
    for (int tried = 0; tried < count && best < beta; ++tried) {
      std::int64_t* const least = std::min_element(ranks, ranks + count);
      if (depth == 1) return rank_offset - static_cast<int>(*least);
      *least = 2 * rank_offset;
      best = std::max(best, -value(stack_.board(least - stack_.value), depth - 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

  const Kernels<Stride>& kernels_;
  Endgame<Stride>& ranker_;
  int frame_;
  NodeArray<Stride> stack_;
  const RankWeights* weights_ = nullptr;
  Pacer* pacer_ = nullptr;
};

}  // namespace othorro
