// Looks a few plies ahead on a flat board, where one bad move can cost the solver millions of nodes.
//
// It is a fail-soft alpha-beta. Its values only guide the solver, so it may prune unsoundly. They come from a Judge:
//
//   evaluate_children   puts the boards after some moves on the stack, with their values and at least that detail
//   value_of_stuck      the value of a board with no move, where the game or the search ends
//   futility_margin     looking deeper seldom changes a value by more than this
#pragma once

#include <algorithm>

#include "bitboard/node_array.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

/// Beyond any value of a shallow search.
inline constexpr int decided_value = rank_offset / 4;

template <int Stride, class Judge>
class ShallowSearch {
 public:
  static constexpr int max_depth = 12;

  /// No board will have more than `most_empties` empty squares.
  ShallowSearch(const Kernels<Stride>& kernels, const Judge& judge, int most_empties, Pacer& pacer)
      : kernels_(kernels),
        judge_(judge),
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
      return judge_.value_of_stuck(board, replies, stack_, first);
    }

    std::int64_t* const values = stack_.value + first;
    int best = -decided_value;
    if (depth == 1) {
      while (moves.any() && best < beta) {
        // Four at a time on every instruction set, so that the bound is the same too.
        Bits<Stride> some{};
        moves.take(4, [&](int square) { some.add(square); });
        const int count = judge_.evaluate_children(board, some, Detail::boards, stack_, first);
        best = std::max(best, -static_cast<int>(*std::min_element(values, values + count)));
      }
      return best;
    }

    const int count = judge_.evaluate_children(board, moves, Detail::moves, stack_, first);
    for (int tried = 0; tried < count && best < beta; ++tried) {
      const auto at = static_cast<int>(std::min_element(values, values + count) - stack_.value);
      const auto first_look = static_cast<int>(-std::exchange(stack_.value[at], 2 * decided_value));
      alpha = std::max(alpha, best);
      if (tried == 0 && first_look > beta + Judge::futility_margin) return beta;
      if (tried > 0 && first_look < alpha - Judge::futility_margin) break;
      best = std::max(best, -value(stack_.board(at), stack_.moves[at], depth - 1, -beta, -alpha));
    }
    return best;
  }

 private:
  const Kernels<Stride>& kernels_;
  Judge judge_;
  Pacer& pacer_;
  int frame_;
  NodeArray<Stride> stack_;
};

}  // namespace othorro
