// Perft on one thread: depth first down to two plies from the leaves, and then hundreds of positions at once.
//
// On 7x7 and 8x8 the batches start a ply earlier, and are sorted by their numbers of moves. On smaller and larger
// boards, that costs more than it saves.
#pragma once

#include <algorithm>
#include <memory>

#include "othorro/perft.hpp"
#include "perft/leaf_batches.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

template <int Stride>
class LeafCounter {
 public:
  /// For a count of that depth, from one position or from several.
  LeafCounter(const Kernels<Stride>& kernels, int depth, bool several_roots, const StopCheck& stop)
      : kernels_(kernels),
        batch_depth_(batch_depth(kernels.shape().size, depth, several_roots)),
        sorts_(batch_depth_ == 3),
        stop_(stop),
        pacer_(stop, kernels.shape().size),
        stack_((depth + 1) * frame),
        two_plies_(sorts_ ? Batches::most_batches : 1),
        three_plies_(sorts_ ? Batches::most_batches : 0),
        children_(sorts_ ? most_children : 0),
        parents_(new std::int64_t[children_.room]) {}

  /// The most that sorting takes.
  static std::size_t sorting_bytes(int size) {
    return is_sorted(size) ? 2 * Batches::bytes_for(Batches::most_batches) + most_children * 4 * sizeof(Word) : 0;
  }

  /// Adds `weight` times the leaves under a board. Some are counted only by a later call.
  void add(const Board<Stride>& board, int depth, std::uint64_t weight) {
    if (weight != 1 && !two_plies_.weighted()) start_weighing();
    if (depth != batch_depth_) return add(board, kernels_.legal_moves(board), depth, weight);
    stack_.set_board(0, board);
    stack_.value[0] = sorts_ ? kernels_.legal_moves(board).count() : 0;
    add_to_batches(0, 1, weight);
  }

  /// The sum of all that was added.
  std::uint64_t finish() {
    if (sorts_) three_plies_.flush([&](const Batch& batch) { count_three_plies(batch); });
    two_plies_.flush([&](const Batch& batch) { count_two_plies(batch); });
    return total_;
  }

 private:
  using Batch = LeafBatch<Stride>;
  using Batches = LeafBatches<Stride>;

  static constexpr int never = -2;
  static constexpr int children_at_once = Stride == 8 ? 64 : max_lanes<Stride>;
  static constexpr int frame = children_at_once + max_lanes<Stride>;
  static constexpr int most_children = max_sliced_positions * 64;

  static bool is_sorted(int size) { return Stride == 8 && size >= 7; }

  /// A small tree has too few positions to fill the batches. That costs the most on a large board.
  static int batch_depth(int size, int depth, bool several_roots) {
    if (is_sorted(size) && depth >= (several_roots ? 3 : 6)) return 3;
    return several_roots || depth > 3 ? 2 : never;
  }

  void start_weighing() {
    finish();
    two_plies_.start_weighing();
    three_plies_.start_weighing();
  }

  void tally(std::uint64_t leaves, std::uint64_t weight) {
    std::uint64_t product = 0, sum = 0;
    const bool fits =
        !__builtin_mul_overflow(leaves, weight, &product) && !__builtin_add_overflow(total_, product, &sum);
    total_ = fits ? sum : add_counts(total_, multiply_counts(leaves, weight));
  }

  [[gnu::noinline]] void add(const Board<Stride>& board, Bits<Stride> moves, int depth, std::uint64_t weight) {
    if (depth == 0) return tally(1, weight);
    if (depth == 1) return tally(std::max(moves.count(), 1), weight);
    pacer_.advance(1);
    if (!moves.any()) return add_after_pass(board, depth, weight);

    const bool batched = depth == batch_depth_ + 1;
    const Detail detail = depth == 2 ? Detail::move_count_only : batched && !sorts_ ? Detail::boards : Detail::moves;
    const int first = depth * frame;
    do {
      const int end = first + kernels_.expand(board, moves, children_at_once, detail, stack_, first);
      if (batched) {
        add_to_batches(first, end, weight);
      } else if (depth == 2) {
        for (int at = first; at < end; ++at) tally(std::max<std::int64_t>(stack_.value[at], 1), weight);
      } else {
        for (int at = first; at < end; ++at) add(stack_.board(at), stack_.moves[at], depth - 1, weight);
      }
    } while (moves.any());
  }

  [[gnu::noinline]] void add_after_pass(const Board<Stride>& board, int depth, std::uint64_t weight) {
    const Bits<Stride> replies = kernels_.legal_moves(board.passed());
    replies.any() ? add(board.passed(), replies, depth - 1, weight) : tally(1, weight);
  }

  /// For the nodes [first, end) of the stack.
  [[gnu::noinline]] void add_to_batches(int first, int end, std::uint64_t weight) {
    const auto weight_of = [&](int) { return weight; };
    if (sorts_)
      return three_plies_.add(stack_, first, end, weight_of, [&](const Batch& full) { count_three_plies(full); });
    two_plies_.add(stack_, first, end, weight_of, [&](const Batch& full) { count_two_plies(full); });
  }

  [[gnu::noinline]] void count_three_plies(const Batch& batch) {
    if (batch.count < min_sliced_positions) return count_one_by_one(batch, 3);
    std::int64_t* const parents = batch.weights == nullptr ? nullptr : parents_.get();
    const int made = slicer().expand_all(batch.nodes, batch.count, children_, parents, stop_);
    two_plies_.add(
        children_, 0, made, [&](int at) { return batch.weights[parents[at]]; },
        [&](const Batch& full) { count_two_plies(full); });
  }

  [[gnu::noinline]] void count_two_plies(const Batch& batch) {
    if (batch.count < min_sliced_positions) return count_one_by_one(batch, 2);
    if (batch.weights == nullptr) return tally(slicer().sum_leaves(batch.nodes, batch.count, stop_), 1);
    slicer().count_leaves(batch.nodes, batch.count, stop_);
    for (int at = 0; at < batch.count; ++at) tally(batch.nodes.value[at], batch.weights[at]);
  }

  void count_one_by_one(const Batch& batch, int depth) {
    for (int at = 0; at < batch.count; ++at) {
      add(batch.nodes.board(at), kernels_.legal_moves(batch.nodes.board(at)), depth, batch.weight(at));
    }
  }

  Slicer<Stride>& slicer() {
    if (!slicer_) slicer_ = kernels_.make_slicer();
    return *slicer_;
  }

  const Kernels<Stride>& kernels_;
  int batch_depth_;
  bool sorts_;
  StopCheck stop_;
  Pacer pacer_;
  NodeArray<Stride> stack_;
  /// By the plies that their positions have to go.
  Batches two_plies_;
  Batches three_plies_;
  /// Those of a batch with three plies to go, on their way to be sorted.
  NodeArray<Stride> children_;
  std::unique_ptr<std::int64_t[]> parents_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  std::uint64_t total_ = 0;
};

}  // namespace othorro
