// The size of Knuth and Moore's minimal tree: the smallest that proves a minmax value.
//
//   the value is v            one best move's own minimal tree, and a proof that each other move is worth at most v
//   the value is at least v   a proof for one move, whichever has the smallest
//   the value is at most v    a proof for every move
//
// Alpha-beta tells which claims are true, and branch and bound finds their smallest proofs.
#pragma once

#include "search/alpha_beta.hpp"

namespace othorro {

/// Each function takes a board that lies at that ply, and values are for its side to move.
template <int Stride>
class MinimalTree {
 public:
  MinimalTree(const Evaluator<Stride>& evaluator, const Position& root, const StopCheck& stop)
      : kernels_(evaluator.kernels()), alpha_beta_(evaluator, root, {.stop = stop}, true), pacer_(stop, root.size()) {}

  std::uint64_t of_value(const Board<Stride>& board, int depth, int ply) {
    if (depth == 0) return 1;
    const Score value = alpha_beta_.value_of(board, depth, ply);
    std::uint64_t nodes = 1, least_extra = no_limit;
    for (const Turn<Stride>& turn : turns_of(kernels_, board)) {
      const std::uint64_t refutation = at_least(turn, -value, depth - 1, ply + 1, no_limit);
      nodes += refutation;
      if (!reaches(turn, value, depth, ply)) continue;
      least_extra = std::min(least_extra, of_value(turn.board, depth - 1, ply + 1) - refutation);
    }
    return least_extra == no_limit ? 1 : nodes + least_extra;
  }

 private:
  static constexpr std::uint64_t no_limit = ~std::uint64_t{0};

  /// Whether a turn from a node with that depth to go is worth `bound` or more.
  bool reaches(const Turn<Stride>& turn, Score bound, int depth, int ply) {
    return -alpha_beta_.value_of(turn.board, depth - 1, ply + 1, -bound, 1 - bound) >= bound;
  }

  [[nodiscard]] bool is_leaf(const Turn<Stride>& node, int depth) const {
    return depth == 0 || (!node.replies.any() && !kernels_.legal_moves(node.board.passed()).any());
  }

  // These two take a true claim about the board after a turn. They may give `limit` for a proof that is no smaller.

  std::uint64_t at_least(const Turn<Stride>& node, Score bound, int depth, int ply, std::uint64_t limit) {
    if (is_leaf(node, depth)) return 1;
    if (depth == 1) return 2;
    std::vector<std::pair<int, Turn<Stride>>> by_replies;  // A small proof that is found early cuts the others short.
    for (const Turn<Stride>& turn : turns_of(kernels_, node.board)) by_replies.emplace_back(turn.replies.count(), turn);
    std::sort(by_replies.begin(), by_replies.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [replies, turn] : by_replies) {
      if (2U + replies >= limit) break;
      if (reaches(turn, bound, depth, ply)) limit = 1 + at_most(turn, -bound, depth - 1, ply + 1, limit - 1);
    }
    return limit;
  }

  std::uint64_t at_most(const Turn<Stride>& node, Score bound, int depth, int ply, std::uint64_t limit) {
    pacer_.advance(1);
    if (is_leaf(node, depth)) return 1;
    if (depth == 1) return std::min<std::uint64_t>(1 + std::max(node.replies.count(), 1), limit);
    std::uint64_t nodes = 1;
    for (const Turn<Stride>& turn : turns_of(kernels_, node.board)) {
      if (nodes < limit) nodes += at_least(turn, -bound, depth - 1, ply + 1, limit - nodes);
    }
    return std::min(nodes, limit);
  }

  const Kernels<Stride>& kernels_;
  AlphaBeta<Stride> alpha_beta_;
  Pacer pacer_;
};

}  // namespace othorro
