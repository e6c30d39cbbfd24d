// One thread's share of a perft. It walks depth first, and leaves the last plies to a slicer:
//
//   the last three   to a sorting slicer, up to 16x16, or on a smaller torus that has room for the discs
//   the last two     to a plain one, on larger boards and in trees too small to be worth sorting
#pragma once

#include <algorithm>
#include <memory>

#include "base/runtime/pacer.hpp"
#include "bitboard/node_array.hpp"
#include "bitboard/sorters.hpp"
#include "othorro/perft.hpp"
#include "search/perft/position_set.hpp"

namespace othorro {

template <int Stride>
class LeafCounter {
 public:
  /// For a count of that depth, from one position or from several.
  LeafCounter(const Kernels<Stride>& kernels, int depth, bool several_roots, bool whole_board, const StopCheck& stop)
      : kernels_(kernels),
        slices_(several_roots || depth > 3),
        sorts_(several_roots || depth > 5),
        stop_(stop),
        pacer_(stop, kernels.shape().size),
        stack_((depth + 1) * frame),
        batch_(slices_ ? max_sliced_positions : 0),
        weights_(new std::uint64_t[batch_.room]),
        sorters_(
            kernels, SortingSlicer::Walk::perft, whole_board,
            [this](std::span<const std::int64_t> leaves, const std::uint64_t* weights) { tally(leaves, weights); },
            stop) {}

  /// Adds the leaves under each root, times its weight. Positions may wait in a slicer until finish() is called.
  void add(std::span<const Weighted<Stride>> roots, int depth) {
    const int first = depth * frame;
    for (std::size_t done = 0; done < roots.size(); done += children_at_once) {
      const auto part = roots.subspan(done, std::min<std::size_t>(children_at_once, roots.size() - done));
      const int count = static_cast<int>(part.size());
      for (int at = 0; at < count; ++at) stack_.set_board(first + at, part[at].board);
      kernels_.describe(stack_.from(first), count, Detail::moves);
      for (int at = 0; at < count; ++at) {
        if (part[at].weight != 0) add(first + at, depth, part[at].weight);
      }
    }
  }

  /// The sum of all that was added.
  std::uint64_t finish() {
    sorters_.flush();
    count_batch();
    return total_;
  }

  /// The size of the smallest board that anything was counted on.
  [[nodiscard]] int smallest_size() const { return sorters_.smallest_size(); }

 private:
  static constexpr int children_at_once = Stride == 8 ? 64 : max_lanes<Stride>;
  /// The stack has a frame of this many slots for each remaining depth. A node's value there is its number of moves.
  static constexpr int frame = children_at_once + max_lanes<Stride>;

  void tally(std::uint64_t leaves, std::uint64_t weight) {
    std::uint64_t product = 0, sum = 0;
    const bool fits =
        !__builtin_mul_overflow(leaves, weight, &product) && !__builtin_add_overflow(total_, product, &sum);
    total_ = fits ? sum : add_counts(total_, multiply_counts(leaves, weight));
  }

  void tally(std::span<const std::int64_t> leaves, const std::uint64_t* weights) {
    __extension__ unsigned __int128 sum = 0;  // A slice has too few leaves to overflow this.
    for (const std::uint64_t count : leaves) sum += static_cast<decltype(sum)>(count) * *weights++;
    tally(static_cast<std::uint64_t>(sum), 1);
    tally(static_cast<std::uint64_t>(sum >> 64) * 2, std::uint64_t{1} << 63);  // Throws unless it is 0.
  }

  /// Adds the leaves under one node of the stack, times `weight`.
  void add(int node, int depth, std::uint64_t weight) {
    if (depth <= 1) return tally(depth == 0 ? 1 : std::max<std::int64_t>(stack_.value[node], 1), weight);
    pacer_.advance(1);
    if (depth == 2 && slices_) return add_to_batch(node, weight);
    if (depth == 3 && sorts_ && sorters_.add(stack_, node, static_cast<int>(stack_.value[node]), weight)) return;
    add_children(node, depth, weight);
  }

  [[gnu::noinline]] void add_children(int node, int depth, std::uint64_t weight) {
    const int first = (depth - 1) * frame;
    if (!stack_.moves[node].any()) return pass(node, first) ? add(first, depth - 1, weight) : tally(1, weight);

    const Detail detail = depth == 2 ? Detail::move_count_only : depth == 3 && slices_ ? Detail::boards : Detail::moves;
    do {
      const int end = first + expand(node, detail, first);
      for (int child = first; child < end; ++child) add(child, depth - 1, weight);
    } while (stack_.moves[node].any());
  }

  // These two are not inlined, because the frames of the recursion would then have to hold their boards.

  [[gnu::noinline]] int expand(int node, Detail detail, int first) {
    return kernels_.expand(stack_.board(node), stack_.moves[node], children_at_once, detail, stack_, first);
  }

  /// Writes the position after a pass to `child`, and returns whether the game goes on.
  [[gnu::noinline]] bool pass(int node, int child) {
    stack_.set_board(child, stack_.board(node).passed());
    kernels_.describe(stack_.from(child), 1, Detail::moves);
    return stack_.value[child] > 0;
  }

  void add_to_batch(int node, std::uint64_t weight) {
    batch_.mover[batch_count_] = stack_.mover[node];
    batch_.other[batch_count_] = stack_.other[node];
    weights_[batch_count_] = weight;
    if (++batch_count_ == max_sliced_positions) count_batch();
  }

  [[gnu::noinline]] void count_batch() {
    const int count = std::exchange(batch_count_, 0);
    if (count < min_sliced_positions) return count_one_by_one(count);
    if (!slicer_) slicer_ = kernels_.make_slicer();
    if (std::all_of(&weights_[0], &weights_[count], [&](std::uint64_t weight) { return weight == weights_[0]; })) {
      return tally(slicer_->sum_leaves(batch_, count, stop_), weights_[0]);
    }
    slicer_->count_leaves(batch_, count, stop_);
    tally(std::span(batch_.value, count), weights_.get());
  }

  /// Counts a batch that is too small to slice. It overwrites the stack, so no walk may be in progress.
  void count_one_by_one(int count) {
    constexpr int node = 2 * frame;
    for (int at = 0; at < count; ++at) {
      stack_.set_board(node, batch_.board(at));
      kernels_.describe(stack_.from(node), 1, Detail::moves);
      add_children(node, 2, weights_[at]);
    }
  }

  const Kernels<Stride>& kernels_;
  /// Whether to use a slicer, and a sorting one. A small tree would leave their slices mostly empty.
  bool slices_;
  bool sorts_;
  StopCheck stop_;
  Pacer pacer_;
  NodeArray<Stride> stack_;
  /// Positions with two plies to go.
  NodeArray<Stride> batch_;
  std::unique_ptr<std::uint64_t[]> weights_;
  int batch_count_ = 0;
  std::unique_ptr<Slicer<Stride>> slicer_;
  Sorters<Stride> sorters_;
  std::uint64_t total_ = 0;
};

}  // namespace othorro
