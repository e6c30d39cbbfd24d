// What a search asks of an evaluation: the values of a batch of nodes, each for its side to move.
//
// The weighted sums and the learned evaluation are computed inside the kernels. For any other kind, the kernels make
// the boards and the Evaluator then overwrites their values. A search sees only the Traits, and not the kind.
#pragma once

#include <functional>
#include <memory>

#include "base/core/searcher.hpp"
#include "bitboard/kernels.hpp"
#include "othorro/isa.hpp"

namespace othorro {

/// Each thread needs its own copy. `ply` is always that of the nodes to be evaluated: the root's children are at ply 1.
template <int Stride>
class Evaluator {
 public:
  /// How an evaluation is best used.
  struct Traits {
    /// This many boards cost little more than one. At 1, no board is evaluated unless the search needs its value.
    int batch_size;
    /// Whether it pays to fill a batch with the leaves of several nodes, some of which will be pruned.
    bool gathers_leaves;
    /// Whether the bit-sliced kernels can compute it.
    bool is_sliced;
    /// Whether one board may take long, so that a search must often ask whether to stop.
    bool may_be_slow;
  };

  /// For a search in which `player` moves first. With `play_to_win`, a finished game gains or loses win_bonus.
  Evaluator(Isa isa, const Shape<Stride>& shape, Side player, const AnyEvaluation& evaluation = {},
            bool play_to_win = false);
  /// With the kernels' own evaluation.
  Evaluator(std::shared_ptr<const Kernels<Stride>> kernels, Side player);

  [[nodiscard]] const Kernels<Stride>& kernels() const { return *kernels_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }

  /// The same evaluation, for the same player, in a search whose root lies at that ply of this one.
  [[nodiscard]] Evaluator from_ply(int ply) const {
    Evaluator lower = *this;
    lower.first_mover_ = mover_at(ply);
    return lower;
  }

  /// Kernels::expand, with this evaluation. The values after one of `enough` or less may be left unspecified.
  int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail, const Nodes<Stride>& nodes,
             int at, int ply, Score enough = -infinity) {
    if (!rescore_ || !gives_evaluation(detail)) return kernels_->expand(board, moves, wanted, detail, nodes, at);
    const int count = kernels_->expand(board, moves, wanted, before_rescoring(detail), nodes, at);
    rescore_(nodes.from(at), count, mover_at(ply), enough);
    return count;
  }

  /// Sets the value of leaves[i] to the evaluation after moves[i], which is played in one of `nodes`.
  void evaluate_moves(const Nodes<Stride>& nodes, std::span<const NodeMove> moves, const Nodes<Stride>& leaves,
                      int ply) {
    kernels_->play_moves(nodes, moves, before_rescoring(Detail::evaluation_only), leaves);
    if (rescore_ && !moves.empty()) rescore_(leaves, static_cast<int>(moves.size()), mover_at(ply), -infinity);
  }

  /// Sets the values of the first `count` nodes from their boards. It may overwrite their moves.
  void evaluate(const Nodes<Stride>& nodes, int count, int ply) {
    const Detail detail = before_rescoring(Detail::evaluation_only);
    if (detail != Detail::boards) kernels_->describe(nodes, count, detail);
    if (rescore_ && count > 0) rescore_(nodes, count, mover_at(ply), -infinity);
  }

  [[nodiscard]] Score evaluate(const Board<Stride>& board, int ply);

 private:
  using Rescore = std::function<void(const Nodes<Stride>& nodes, int count, Side mover, Score enough)>;

  [[nodiscard]] Side mover_at(int ply) const { return ply % 2 == 0 ? first_mover_ : opponent(first_mover_); }

  /// The Detail to ask of the kernels, so that the nodes have `wanted` once `rescore_` has run.
  [[nodiscard]] Detail before_rescoring(Detail wanted) const {
    if (wanted == Detail::evaluation_only) return leaf_detail_;
    return gives_evaluation(leaf_detail_) ? wanted : Detail::moves;
  }

  std::shared_ptr<const Kernels<Stride>> kernels_;
  Side first_mover_;
  Traits traits_;
  /// The fields that the kernels must compute for a leaf.
  Detail leaf_detail_ = Detail::evaluation_only;
  /// Overwrites the kernels' values. It is empty if those are the evaluation already.
  Rescore rescore_;
};

}  // namespace othorro
