// Perft on one thread: depth first down to two plies from the leaves, and then hundreds of positions at once.
#pragma once

#include <numeric>
#include <vector>

#include "othorro/perft.hpp"
#include "search/node_array.hpp"

namespace othorro {

template <int Stride>
class LeafCounter {
 public:
  /// The last `sliced_plies`, 1 or 2, are counted in batches.
  LeafCounter(const Kernels<Stride>& kernels, int depth, int sliced_plies, const StopCheck& stop)
      : kernels_(kernels),
        sliced_plies_(sliced_plies),
        stop_(stop),
        pacer_(stop, kernels.shape().size),
        stack_((depth + 1) * frame) {
    runs_.reserve(batch_size + 1);
  }

  /// Adds `weight` times the leaves under a board. Some are counted only by a later call.
  void add(const Board<Stride>& board, int depth, std::uint64_t weight) {
    if (depth == sliced_plies_) return add_to_batch(board, weight);
    add(board, kernels_.legal_moves(board), depth, weight);
  }

  /// The sum of all that was added.
  std::uint64_t finish() {
    count_batch(batched_);
    return total_;
  }

 private:
  static constexpr int children_at_once = Stride == 8 ? 64 : 1;
  static constexpr int frame = children_at_once + max_lanes;
  static constexpr int batch_size = 64 * max_lanes;

  /// The positions of the batch, up to `end`, that share a weight.
  struct Run {
    int end;
    std::uint64_t weight;
  };

  void tally(std::uint64_t leaves, std::uint64_t weight) {
    std::uint64_t product = 0, sum = 0;
    const bool fits =
        !__builtin_mul_overflow(leaves, weight, &product) && !__builtin_add_overflow(total_, product, &sum);
    total_ = fits ? sum : add_counts(total_, multiply_counts(leaves, weight));
  }

  void add(const Board<Stride>& board, Bits<Stride> moves, int depth, std::uint64_t weight) {
    if (depth == 0) return tally(1, weight);
    if (depth == 1) return tally(std::max(moves.count(), 1), weight);
    pacer_.advance(1);
    if (!moves.any()) {
      const Bits<Stride> replies = kernels_.legal_moves(board.passed());
      return replies.any() ? add(board.passed(), replies, depth - 1, weight) : tally(1, weight);
    }
    const int first = depth * frame;
    do {
      if (depth == sliced_plies_ + 1) {
        batched_ += kernels_.expand(board, moves, batch_size - batched_, Detail::boards, batch_, batched_);
        extend_run(weight);
        continue;
      }
      const int count = kernels_.expand(board, moves, children_at_once, Detail::moves, stack_, first);
      for (int at = first; at < first + count; ++at) add(stack_.board(at), stack_.moves[at], depth - 1, weight);
    } while (moves.any());
  }

  void add_to_batch(const Board<Stride>& board, std::uint64_t weight) {
    batch_.set_board(batched_++, board);
    extend_run(weight);
  }

  void extend_run(std::uint64_t weight) {
    runs_.push_back({batched_, weight});
    if (batched_ < batch_size) return;
    count_batch(batch_size);
    // The last vector may have run over.
    batched_ -= batch_size;
    for (int at = 0; at < batched_; ++at) batch_.set_board(at, batch_.board(batch_size + at));
    runs_.push_back({batched_, weight});
  }

  /// Counts the first `count` positions of the batch.
  void count_batch(int count) {
    const bool sliced = count >= min_sliced_positions;
    if (sliced) {
      if (!slicer_) slicer_ = kernels_.make_slicer();
      slicer_->count_leaves(batch_, count, sliced_plies_, stop_);
      std::partial_sum(batch_.value, batch_.value + count, batch_.value);
    }
    int at = 0;
    std::int64_t before = 0;
    for (const Run& run : runs_) {
      const int end = std::min(run.end, count);
      if (sliced && end > 0) tally(batch_.value[end - 1] - std::exchange(before, batch_.value[end - 1]), run.weight);
      for (; !sliced && at < end; ++at)
        add(batch_.board(at), kernels_.legal_moves(batch_.board(at)), sliced_plies_, run.weight);
    }
    runs_.clear();
  }

  const Kernels<Stride>& kernels_;
  int sliced_plies_;
  StopCheck stop_;
  Pacer pacer_;
  NodeArray<Stride> stack_;
  NodeArray<Stride> batch_{batch_size + max_lanes};
  int batched_ = 0;
  std::vector<Run> runs_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  std::uint64_t total_ = 0;
};

}  // namespace othorro
