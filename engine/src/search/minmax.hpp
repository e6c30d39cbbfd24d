// Minmax, with an evaluation that takes many boards at once.
//
// Nothing is pruned, so the order of the work is free: each ply is a buffer of positions, which the kernels fill from
// many parents. A weighted sum has its last plies done in bit slices. Any other evaluation gets a full buffer of
// leaves.
#pragma once

#include "bitboard/sorters.hpp"
#include "search/alpha_beta.hpp"

namespace othorro {

template <int Stride>
class Minmax final : public AlphaBeta<Stride> {
  using Base = AlphaBeta<Stride>;

 public:
  Minmax(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options)
      : Base(std::move(evaluator), position, options, true),
        sorters_(
            this->kernels_, SortingSlicer::Walk::minmax, options.whole_board,
            [this](std::span<const std::int64_t> values, const std::uint64_t* tags) { raise_tagged(values, tags); },
            options.stop) {}

 private:
  /// Positions with the same depth to go, and the turn that leads to each from the ply above.
  struct Ply {
    explicit Ply(int size) : capacity(size), nodes(size), turns(new NodeMove[size]) {}

    int capacity;
    NodeArray<Stride> nodes;
    std::unique_ptr<NodeMove[]> turns;
    int count = 0;
  };

  /// The lowest plies fill the slices many times over, so that few are part empty. Large boards must save memory.
  static int capacity_at(int depth) {
    if (Stride <= 16) return depth <= 3 ? 4096 : 64;
    return depth <= 1 ? max_sliced_positions : 64;
  }

  void value_moves(int depth) override {
    plies_.clear();
    auto& moves = this->root_moves_;
    for (int left = 0; left < depth; ++left) plies_.emplace_back(left < depth - 1 ? capacity_at(left) : moves.size());

    Ply& top = plies_.back();
    for (const auto& move : moves) top.nodes.set_board(top.count++, move.board);
    resolve(depth - 1);
    this->report_progress(moves.size());
    if (sorters_.smallest_size() < this->kernels_.shape().size && this->options_.on_smaller_board) {
      this->options_.on_smaller_board(sorters_.smallest_size());
    }
    auto* best = &moves.front();
    for (int at = 0; at < top.count; ++at) {
      moves[at].value = -static_cast<Score>(top.nodes.value[at]);
      if (moves[at].value > best->value) best = &moves[at];
    }

    // The buffers keep no lines. Alpha-beta finds this one for a small part of the work, which is not counted.
    const std::uint64_t counted = this->nodes_ + 1;
    if (depth > 1) this->value_move(*best, depth, best->value - 1);
    this->nodes_ = counted;
  }

  [[nodiscard]] int ply_at(int depth) const { return static_cast<int>(plies_.size()) - depth; }

  /// Sets the value of each position in a ply. The plies below it are empty.
  void resolve(int depth) {
    Ply& ply = plies_[depth];
    this->nodes_ += ply.count;
    this->pacer_.advance(ply.count);
    if (depth == 0) return this->evaluator_.evaluate(ply.nodes, ply.count, ply_at(0));

    const bool slices = this->evaluator_.traits().is_sliced && ply.count >= min_sliced_positions;
    if (slices && depth == 1) return slice_last_ply(ply);
    this->kernels_.describe(ply.nodes, ply.count, Detail::moves);
    settle_without_turns(depth, slices && depth == 2);

    for (int at = 0; at < ply.count; ++at) {
      for (bool more = ply.nodes.value[at] == -infinity; more;) {
        more = add_turns(depth, at);
        if (plies_[depth - 1].count == plies_[depth - 1].capacity) back_up(depth);
      }
      if (&ply == &plies_.back()) this->report_progress(at);
    }
    back_up(depth);
  }

  /// Plays the turns that wait in the ply below, and empties it into the values of their parents.
  void back_up(int depth) {
    Ply& next = plies_[depth - 1];
    if (next.count == 0) return;
    play_turns(this->kernels_, plies_[depth].nodes, std::span(next.turns.get(), next.count), next.nodes);
    resolve(depth - 1);
    raise_parents(plies_[depth], next, -1);
  }

  /// Empties `children`. Their values count for their parents with that sign.
  static void raise_parents(const Ply& parents, Ply& children, int sign) {
    const int count = std::exchange(children.count, 0);
    for (int at = 0; at < count; ++at) {
      std::int64_t& value = parents.nodes.value[children.turns[at].node];
      value = std::max(value, sign * children.nodes.value[at]);
    }
  }

  // The rest are kept out of the recursion, whose frames would otherwise hold their boards.

  /// Values the finished games of a ply, and if it `sorts`, the positions that a sorting slicer takes. A position's tag
  /// is its place in the ply. The others get -infinity. The buffer of leaves is free to gather the finished games.
  [[gnu::noinline]] void settle_without_turns(int depth, bool sorts) {
    Ply& ply = plies_[depth];
    Ply& ends = plies_[0];
    for (int at = 0; at < ply.count;) {
      for (; at < ply.count && ends.count < ends.capacity; ++at) {
        const auto move_count = static_cast<int>(std::exchange(ply.nodes.value[at], -infinity));
        if (move_count == 0 && !this->kernels_.legal_moves(ply.nodes.board(at).passed()).any()) {
          ends.nodes.set_board(ends.count, ply.nodes.board(at));
          ends.turns[ends.count++] = {at, pass_index};
        } else if (sorts) {
          sorters_.add(ply.nodes, at, move_count, at);
        }
      }
      this->evaluator_.evaluate(ends.nodes, ends.count, ply_at(depth));
      raise_parents(ply, ends, 1);
    }
    if (sorts) this->nodes_ += sorters_.flush();
  }

  /// Adds as many of a node's turns as the ply below has room for, and tells whether any are left.
  [[gnu::noinline]] bool add_turns(int depth, int at) {
    Bits<Stride>& moves = plies_[depth].nodes.moves[at];
    Ply& next = plies_[depth - 1];
    NodeMove* turn = &next.turns[next.count];
    if (!moves.any()) *turn++ = {at, pass_index};
    moves.take(next.capacity - next.count, [&](int square) { *turn++ = {at, square}; });
    next.count = static_cast<int>(turn - next.turns.get());
    return moves.any();
  }

  [[gnu::noinline]] void slice_last_ply(const Ply& ply) {
    if (!slicer_) slicer_ = this->kernels_.make_slicer();
    this->nodes_ += slicer_->best_children(ply.nodes, ply.count, this->options_.stop);
  }

  void raise_tagged(std::span<const std::int64_t> children, const std::uint64_t* parent) {
    std::int64_t* const values = plies_[2].nodes.value;
    for (const std::int64_t child : children) values[*parent] = std::max(values[*parent], -child), ++parent;
  }

  /// By the depth that their positions have to go.
  std::vector<Ply> plies_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  Sorters<Stride> sorters_;
};

}  // namespace othorro
