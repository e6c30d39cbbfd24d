// Plain alpha-beta: moves in list order and no table, so that its node count is the reference's.
#pragma once

#include "search/tree_search.hpp"

namespace othorro {

template <int Stride>
class AlphaBeta : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;
  using Base::search;

 public:
  /// Without pruning it is minmax, for any evaluation.
  AlphaBeta(typename Base::KernelsPointer kernels, const Position& position, const SearchOptions& options, bool prune)
      : Base(std::move(kernels), position, options), prune_(prune) {}

 protected:
  using RootMove = typename Base::RootMove;

  void value_moves(int depth) override {
    ++this->nodes_;
    Score best = -infinity;
    for (RootMove& move : this->root_moves_) {
      value_move(move, depth, this->options_.all_moves ? -infinity : best);
      best = std::max(best, move.value);
      this->report_progress(&move + 1 - this->root_moves_.data());
    }
  }

  /// The value is exact, and has its line, if it is above alpha.
  void value_move(RootMove& move, int depth, Score alpha) {
    if (std::ssize(this->lines_) <= depth) {
      this->reserve_lines(depth);
      stack_ = NodeArray<Stride>(depth * max_lanes<Stride>);
    }
    move.value = -search(move.board, move.replies, depth - 1, 1, -infinity, -alpha);
    move.line = this->lines_[1];
  }

 private:
  /// Fail-soft: a result r inside (alpha, beta) is the minmax value, r <= alpha is an upper bound on it, and r >= beta
  /// a lower bound.
  Score search(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply, Score alpha, Score beta) {
    if (!prune_) alpha = -infinity, beta = infinity;
    return this->visit(
        board, moves, depth, ply, alpha, beta,
        [&](const auto& passed, const auto& replies) {
          return search(passed, replies, depth - 1, ply + 1, -beta, -alpha);
        },
        [&] { return try_moves(board, moves, depth, ply, alpha, beta); });
  }

  Score try_moves(const Board<Stride>& board, Bits<Stride> moves, int depth, int ply, Score alpha, Score beta) {
    const int first = ply * max_lanes<Stride>;
    // With one word to a board, a vector costs less than sharing it out would.
    const bool batched = Stride > 8 && this->batches_leaves(depth) && prune_;
    Bits<Stride> listed = moves;
    Score best = -infinity;
    do {
      const int count = this->kernels_->expand(board, moves, 1, Detail::moves, stack_, first);
      if (batched) {
        this->sibling_leaves_.reset(stack_);
        for (int at = first; at < first + count; ++at) this->sibling_leaves_.add(at);
      }
      for (int at = first; at < first + count; ++at) {
        const int square = listed.take_first();
        const Bits<Stride>& replies = stack_.moves[at];
        const Score value = batched && replies.any()
                                ? this->value_by_leaves(at - first, replies, ply + 1, alpha, beta)
                                : -search(stack_.board(at), replies, depth - 1, ply + 1, -beta, -alpha);
        if (value >= beta) return value;
        best = std::max(best, value);
        if (value > alpha) {
          alpha = value;
          this->extend_line(ply, square);
        }
      }
    } while (moves.any());
    return best;
  }

  bool prune_;
  NodeArray<Stride> stack_{0};
};

}  // namespace othorro
