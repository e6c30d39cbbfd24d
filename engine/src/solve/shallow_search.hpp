// Looks a few plies ahead on a flat board, where one bad move can cost the solver millions of nodes.
//
// It is a fail-soft alpha-beta over the kernels' learned evaluation or, where they have none, over the ranks of moves.
// Its values only guide the solver, so it may prune unsoundly.
#pragma once

#include <algorithm>

#include "bitboard/node_array.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

template <int Stride>
class ShallowSearch {
 public:
  static constexpr int max_depth = 12;
  /// Beyond any value.
  static constexpr int decided = rank_offset / 4;
  /// Futility pruning: looking deeper seldom changes a learned value by more than this.
  static constexpr int futility_margin = 8 * learned_per_disc;

  /// It goes unused if the kernels have a learned evaluation.
  struct Ranker {
    Endgame<Stride>* endgame = nullptr;
    RankWeights weights{};
  };

  /// No board will have more than `most_empties` empty squares.
  ShallowSearch(const Kernels<Stride>& kernels, const Ranker& ranker, int most_empties, Pacer& pacer)
      : kernels_(kernels),
        ranker_(ranker),
        pacer_(pacer),
        is_learned_(kernels.learned() != nullptr),
        frame_(most_empties + max_lanes<Stride>),
        stack_(most_empties == 0 ? 0 : max_depth * frame_) {}

  /// For the side to move, which has those `moves`. Ranks compare only at depths of one parity.
  int value(const Board<Stride>& board, Bits<Stride> moves, int depth, int alpha = -decided, int beta = decided) {
    assert(depth > 0 && depth <= max_depth);
    pacer_.advance(1);
    const int first = (depth - 1) * frame_;
    if (!moves.any()) return value_without_moves(board, first, depth, alpha, beta);

    std::int64_t* const values = stack_.value + first;
    int best = -decided;
    if (depth == 1) {
      while (moves.any() && best < beta) {
        // Four at a time on every instruction set, so that the bound is the same too.
        Bits<Stride> some{};
        moves.take(4, [&](int square) { some.add(square); });
        const int count = evaluate_children(board, some, first, Detail::boards);
        best = std::max(best, -static_cast<int>(*std::min_element(values, values + count)));
      }
      return best;
    }

    const int count = evaluate_children(board, moves, first, Detail::moves);
    for (int tried = 0; tried < count && best < beta; ++tried) {
      const auto at = static_cast<int>(std::min_element(values, values + count) - stack_.value);
      const auto forecast = static_cast<int>(-std::exchange(stack_.value[at], 2 * decided));
      alpha = std::max(alpha, best);
      if (is_learned_ && tried == 0 && forecast > beta + futility_margin) return beta;
      if (is_learned_ && tried > 0 && forecast < alpha - futility_margin) break;
      best = std::max(best, -value(stack_.board(at), stack_.moves[at], depth - 1, -beta, -alpha));
    }
    return best;
  }

 private:
  /// Puts them on the stack, with their values and at least that detail.
  int evaluate_children(const Board<Stride>& board, Bits<Stride> moves, int first, Detail detail) {
    const int count =
        kernels_.expand(board, moves, every_move, is_learned_ ? Detail::evaluation : detail, stack_, first);
    if (!is_learned_) rank(first, count);
    return count;
  }

  void rank(int first, int count) {
    ranker_.endgame->rank(stack_, first, count, ranker_.weights);
    for (int at = first; at < first + count; ++at) stack_.value[at] -= rank_offset;
  }

  int value_without_moves(const Board<Stride>& board, int first, int depth, int alpha, int beta) {
    const Bits<Stride> replies = kernels_.legal_moves(board.passed());
    if (replies.any() && depth > 1) return -value(board.passed(), replies, depth - 1, -beta, -alpha);
    if (is_learned_) return kernels_.evaluate(board);
    if (!replies.any()) return board.material() > 0 ? decided : -decided;
    for (int lane = 0; lane < max_lanes<Stride>; ++lane) stack_.set_board(first + lane, board.passed());
    rank(first, 1);
    return -static_cast<int>(stack_.value[first]);
  }

  const Kernels<Stride>& kernels_;
  Ranker ranker_;
  Pacer& pacer_;
  bool is_learned_;
  int frame_;
  NodeArray<Stride> stack_;
};

}  // namespace othorro
