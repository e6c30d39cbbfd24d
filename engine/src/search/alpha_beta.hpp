// Plain alpha-beta: moves in list order and no table, so that its node count is the reference's.
#pragma once

#include <optional>
#include <utility>

#include "search/sibling_leaves.hpp"
#include "search/tree_search.hpp"

namespace othorro {

template <int Stride>
class AlphaBeta : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;
  using Base::search;

 public:
  /// Without pruning it is minmax, for any evaluation.
  AlphaBeta(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options, bool prune)
      : Base(std::move(evaluator), position, options), prune_(prune) {}

  /// The minmax value of a board that lies at that ply of the tree, or with a window a fail-soft bound on it.
  Score value_of(const Board<Stride>& board, int depth, int ply, Score alpha = -infinity, Score beta = infinity) {
    reserve(ply + depth);
    return search(board, this->kernels_.legal_moves(board), depth, ply, alpha, beta);
  }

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
    reserve(depth);
    move.value = -search(move.board, move.replies, depth - 1, 1, -infinity, -alpha);
    move.line = this->lines_[1];
  }

 private:
  void reserve(int depth) {
    if (std::ssize(this->lines_) > depth) return;
    this->reserve_lines(depth);
    if (prune_ && depth >= 3 && !sibling_leaves_ && this->evaluator_.traits().gathers_leaves) {
      sibling_leaves_.emplace(this->evaluator_, this->kernels_.shape().empties(this->root_));
    }
    stack_ = NodeArray<Stride>(depth * max_lanes<Stride> + this->evaluator_.traits().batch_size);
  }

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
    const bool batched = depth == 2 && sibling_leaves_;
    const int wanted = batched ? this->evaluator_.traits().batch_size : 1;
    Bits<Stride> listed = moves;
    Score best = -infinity;
    do {
      const int count = this->kernels_.expand(board, moves, wanted, Detail::moves, stack_, first);
      if (batched) {
        sibling_leaves_->reset(stack_, ply + 1);
        for (int at = first; at < first + count; ++at) sibling_leaves_->add(at);
      }
      for (int at = first; at < first + count; ++at) {
        const int square = listed.take_first();
        const Bits<Stride>& replies = stack_.moves[at];
        const Score value = batched && replies.any()
                                ? value_by_leaves(at - first, replies, ply + 1, alpha, beta)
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

  /// What one of `sibling_leaves_`, which has those moves and lies at that ply, is worth to its parent. This is visit()
  /// at depth 1, from the parent's side.
  Score value_by_leaves(int sibling, const Bits<Stride>& moves, int ply, Score alpha, Score beta) {
    const std::span<const Score> leaves = sibling_leaves_->until(sibling, alpha);
    this->pacer_.advance(static_cast<int>(leaves.size()));
    const auto cutoff = std::find_if(leaves.begin(), leaves.end(), [&](Score leaf) { return leaf <= alpha; });
    if (cutoff != leaves.end()) {
      this->nodes_ += 2 + (cutoff - leaves.begin());
      return *cutoff;
    }
    this->nodes_ += 1 + leaves.size();
    const auto least = std::min_element(leaves.begin(), leaves.end());
    if (*least < beta) this->start_line(ply, moves.nth(static_cast<int>(least - leaves.begin())));
    return *least;
  }

  bool prune_;
  NodeArray<Stride> stack_{0};
  std::optional<SiblingLeaves<Stride>> sibling_leaves_;
};

}  // namespace othorro
