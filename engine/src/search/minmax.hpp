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
    return depth <= 3 && Stride <= 16 ? 4096 : 64;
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
      ply.nodes.value[at] = -infinity;
      if (depth == 0 || !add_children(depth, at)) ply.nodes.value[at] = this->kernels_->evaluate(ply.nodes.board(at));
      if (&ply == &plies_.back()) this->report_progress(at);
    }
    if (depth > 0) back_up(depth);
  }

  /// False if the game is over.
  [[gnu::noinline]] bool add_children(int depth, int at) {
    const Board<Stride> board = plies_[depth].nodes.board(at);
    Ply& next = plies_[depth - 1];
    Bits<Stride> moves = this->kernels_->legal_moves(board);
    if (!moves.any() && !this->kernels_->legal_moves(board.passed()).any()) return false;
    do {
      int added = 1;
      if (moves.any()) {
        added =
            this->kernels_->expand(board, moves, next.capacity - next.count, Detail::boards, next.nodes, next.count);
      } else {
        next.nodes.set_board(next.count, board.passed());
      }
      std::fill_n(next.parent.begin() + next.count, added, at);
      if ((next.count += added) >= next.capacity) back_up(depth);
    } while (moves.any());
    return true;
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
