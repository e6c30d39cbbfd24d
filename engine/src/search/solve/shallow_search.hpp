// Looks a few plies ahead on a flat board, where one bad move can cost the solver millions of nodes.
//
// It is a fail-soft alpha-beta whose leaf values are ranks, less rank_offset. The values only order the solver's moves.
#pragma once

#include <algorithm>

#include "base/runtime/pacer.hpp"
#include "bitboard/node_array.hpp"

namespace othorro {

/// The value of a finished game, which is beyond that of any other leaf.
inline constexpr int decided_value = rank_offset / 4;

template <int Stride>
class ShallowSearch {
 public:
  static constexpr int max_depth = 12;

  /// No board will have more than `most_empties` empty squares.
  ShallowSearch(const Kernels<Stride>& kernels, Endgame<Stride>& endgame, const RankWeights& weights, int most_empties,
                Pacer& pacer)
      : kernels_(kernels),
        endgame_(endgame),
        weights_(weights),
        pacer_(pacer),
        frame_(most_empties + max_lanes<Stride>),
        stack_(most_empties == 0 ? 0 : max_depth * frame_) {}

  /// For the side to move, which has those `moves`.
  int value(const Board<Stride>& board, Bits<Stride> moves, int depth, int alpha = -decided_value,
            int beta = decided_value) {
    assert(depth > 0 && depth <= max_depth);
    pacer_.advance(1);
    const int first = (depth - 1) * frame_;
    if (!moves.any()) {
      const Bits<Stride> replies = kernels_.legal_moves(board.passed());
      if (replies.any() && depth > 1) return -value(board.passed(), replies, depth - 1, -beta, -alpha);
      return value_of_stuck(board, replies, first);
    }

    std::int64_t* const values = stack_.value + first;
    int best = -decided_value;
    if (depth == 1) {
      while (moves.any() && best < beta) {
        // Four moves at a time on every instruction set, so that the fail-soft bound is the same on every CPU.
        Bits<Stride> some{};
        moves.take(4, [&](int square) { some.add(square); });
        const int count = evaluate_children(board, some, Detail::boards, first);
        best = std::max(best, -static_cast<int>(*std::min_element(values, values + count)));
      }
      return best;
    }

    const int count = evaluate_children(board, moves, Detail::moves, first);
    for (int tried = 0; tried < count && best < beta; ++tried) {
      const auto at = static_cast<int>(std::min_element(values, values + count) - stack_.value);
      stack_.value[at] = 2 * decided_value;
      alpha = std::max(alpha, best);
      best = std::max(best, -value(stack_.board(at), stack_.moves[at], depth - 1, -beta, -alpha));
    }
    return best;
  }

 private:
  /// Puts the boards after the moves on the stack, with their values.
  int evaluate_children(const Board<Stride>& board, Bits<Stride> moves, Detail detail, int first) {
    const int count = kernels_.expand(board, moves, every_move, detail, stack_, first);
    set_values(first, count);
    return count;
  }

  /// For a board with no move, where the game or the search ends.
  int value_of_stuck(const Board<Stride>& board, const Bits<Stride>& replies, int first) {
    if (!replies.any()) return board.material() > 0 ? decided_value : -decided_value;
    for (int lane = 0; lane < max_lanes<Stride>; ++lane) stack_.set_board(first + lane, board.passed());
    set_values(first, 1);
    return -static_cast<int>(stack_.value[first]);
  }

  void set_values(int first, int count) {
    endgame_.rank(stack_, first, count, weights_);
    for (int at = first; at < first + count; ++at) stack_.value[at] -= rank_offset;
  }

  const Kernels<Stride>& kernels_;
  Endgame<Stride>& endgame_;
  const RankWeights& weights_;
  Pacer& pacer_;
  int frame_;
  NodeArray<Stride> stack_;
};

}  // namespace othorro
