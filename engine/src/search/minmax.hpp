// Minmax with one of the kernels' own evaluations.
//
// Nothing is pruned, so the order of the work is free: each ply is a buffer of positions, and the last one is
// evaluated bit-sliced, hundreds at a time.
#pragma once

#include "search/alpha_beta.hpp"

namespace othorro {

template <int Stride>
class Minmax final : public AlphaBeta<Stride> {
  using Base = AlphaBeta<Stride>;

 public:
  Minmax(typename TreeSearch<Stride>::KernelsPointer kernels, const Position& position, const SearchOptions& options)
      : Base(std::move(kernels), position, options, true) {}

 private:
  /// Positions with the same depth to go, each with the place of its parent one ply up.
  struct Ply {
    explicit Ply(int size) : capacity(size), nodes(size + max_lanes<Stride>), parent(size + max_lanes<Stride>) {}

    int capacity;
    NodeArray<Stride> nodes;
    std::vector<int> parent;
    int count = 0;
  };

  /// The last ply fills the slicer, and the one above fills the last many times over, so that few slices are part
  /// empty.
  static int capacity_at(int depth) {
    if (depth == 1) return max_sliced_positions - max_lanes<Stride> + 1;
    return (depth == 2 || depth == 3) && Stride <= 16 ? 4096 : 64;
  }

  void value_moves(int depth) override {
    plies_.clear();
    auto& moves = this->root_moves_;
    for (int left = 0; left < depth; ++left) plies_.emplace_back(left < depth - 1 ? capacity_at(left) : moves.size());

    Ply& top = plies_.back();
    for (const auto& move : moves) top.nodes.set_board(top.count++, move.board);
    resolve(depth - 1);
    this->report_progress(moves.size());
    auto* best = &moves.front();
    for (int at = 0; at < top.count; ++at) {
      moves[at].value = -static_cast<Score>(top.nodes.value[at]);
      if (moves[at].value > best->value) best = &moves[at];
    }

    // The buffers keep no lines. Alpha-beta finds this one for a small part of the work, which is not counted.
    const std::uint64_t counted = this->nodes_ + 1;
    this->value_move(*best, depth, best->value - 1);
    this->nodes_ = counted;
  }

  /// Sets the value of each position in a ply.
  void resolve(int depth) {
    Ply& ply = plies_[depth];
    this->nodes_ += ply.count;
    if (depth == 1 && ply.count >= min_sliced_positions) {
      if (!slicer_) slicer_ = this->kernels_->make_slicer();
      this->nodes_ += slicer_->best_children(ply.nodes, ply.count, this->options_.stop);
      return;
    }
    for (int at = 0; at < ply.count; ++at) {
      this->pacer_.advance(1);
      for (bool more = start_node(depth, at); more;) {
        more = add_children(depth, at);
        if (plies_[depth - 1].count >= plies_[depth - 1].capacity) back_up(depth);
      }
      if (&ply == &plies_.back()) this->report_progress(at);
    }
    if (depth > 0) back_up(depth);
  }

  // These two are kept out of the recursion, whose frames would otherwise hold their boards.

  /// Finds a node's moves, and tells whether it has a child. If not, it is evaluated.
  [[gnu::noinline]] bool start_node(int depth, int at) {
    const Nodes<Stride>& nodes = plies_[depth].nodes;
    const Board<Stride> board = nodes.board(at);
    if (depth > 0) nodes.moves[at] = this->kernels_->legal_moves(board);
    const bool has_child = depth > 0 && (nodes.moves[at].any() || this->kernels_->legal_moves(board.passed()).any());
    nodes.value[at] = has_child ? -infinity : this->kernels_->evaluate(board);
    return has_child;
  }

  /// Adds as many of a node's children as the ply below has room for, and tells whether any are left.
  [[gnu::noinline]] bool add_children(int depth, int at) {
    const Board<Stride> board = plies_[depth].nodes.board(at);
    Bits<Stride>& moves = plies_[depth].nodes.moves[at];
    Ply& next = plies_[depth - 1];
    int added = 1;
    if (moves.any()) {
      added = this->kernels_->expand(board, moves, next.capacity - next.count, Detail::boards, next.nodes, next.count);
    } else {
      next.nodes.set_board(next.count, board.passed());
    }
    std::fill_n(next.parent.begin() + next.count, added, at);
    next.count += added;
    return moves.any();
  }

  /// Empties the ply below into the values of its parents.
  void back_up(int depth) {
    Ply& next = plies_[depth - 1];
    if (next.count == 0) return;
    resolve(depth - 1);
    std::int64_t* values = plies_[depth].nodes.value;
    for (int at = 0; at < next.count; ++at) {
      values[next.parent[at]] = std::max(values[next.parent[at]], -next.nodes.value[at]);
    }
    next.count = 0;
  }

  std::vector<Ply> plies_;
  std::unique_ptr<Slicer<Stride>> slicer_;
};

}  // namespace othorro
