// Perft on one thread: depth first down to two plies from the leaves, and then hundreds of positions at once.
//
// A batch takes as long as if each position had the most moves of any. So on 7x7 and 8x8 they are first sorted into a
// batch for each number of moves. On smaller and larger boards, that costs more than it saves.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "bitboard/node_array.hpp"
#include "othorro/perft.hpp"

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
        stack_((depth + 1) * frame) {}

  /// The most that the sorted batches take.
  static std::size_t sorting_bytes(int size) {
    return is_sorted(size) ? most_sorted_moves * (std::size_t{22} << 10) : 0;
  }

  /// Adds `weight` times the leaves under a board. Some are counted only by a later call.
  void add(const Board<Stride>& board, int depth, std::uint64_t weight) {
    if (depth != sliced_plies_) return add(board, kernels_.legal_moves(board), depth, weight);
    arrivals_.push(board, weight);
    if (arrivals_.count == batch_size) take_arrivals();
  }

  /// The sum of all that was added.
  std::uint64_t finish() {
    for (Batch& batch : by_moves_) {
      for (int at = 0; at < batch.count; ++at) push_and_count(arrivals_, batch.nodes.board(at), batch.weights[at]);
      batch.count = 0;
    }
    count(arrivals_);
    return total_;
  }

 private:
  static constexpr int children_at_once = Stride == 8 ? 64 : 1;
  static constexpr int frame = children_at_once + max_lanes;
  static constexpr int batch_size = 64 * max_lanes;
  /// Positions with more moves than this share the last batch.
  static constexpr int most_sorted_moves = 28;

  /// It has room for a vector to run over.
  struct Batch {
    NodeArray<Stride> nodes{batch_size + max_lanes};
    std::unique_ptr<std::uint64_t[]> weights{new std::uint64_t[batch_size + 2 * max_lanes]};
    int count = 0;

    void push(const Board<Stride>& board, std::uint64_t weight) {
      nodes.set_board(count, board);
      weights[count++] = weight;
    }
  };

  static bool is_sorted(int size) { return size == 7 || size == 8; }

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
        add_arrivals(board, moves, weight);
        continue;
      }
      const int count = kernels_.expand(board, moves, children_at_once, Detail::moves, stack_, first);
      for (int at = first; at < first + count; ++at) add(stack_.board(at), stack_.moves[at], depth - 1, weight);
    } while (moves.any());
  }

  /// Takes as many of the moves as there is room for.
  void add_arrivals(const Board<Stride>& board, Bits<Stride>& moves, std::uint64_t weight) {
    const int first = arrivals_.count;
    arrivals_.count += kernels_.expand(board, moves, batch_size - first, Detail::boards, arrivals_.nodes, first);
    for (int at = first; at < arrivals_.count; at += max_lanes) std::fill_n(&arrivals_.weights[at], max_lanes, weight);
    if (arrivals_.count >= batch_size) take_arrivals();
  }

  /// Takes a whole batch, and leaves those that ran over.
  void take_arrivals() {
    const int end = std::exchange(arrivals_.count, batch_size);
    is_sorted(kernels_.shape().size) ? sort_arrivals() : count(arrivals_);
    for (int at = batch_size; at < end; ++at) arrivals_.push(arrivals_.nodes.board(at), arrivals_.weights[at]);
  }

  void sort_arrivals() {
    by_moves_.resize(most_sorted_moves);  // Not sooner: that takes longer than a shallow count.
    const Nodes<Stride> nodes = arrivals_.nodes;
    slicer().count_leaves(nodes, batch_size, 1, stop_);
    for (int at = 0; at < batch_size; ++at) {
      const std::int64_t moves = std::min<std::int64_t>(nodes.value[at], most_sorted_moves);
      push_and_count(by_moves_[moves - 1], nodes.board(at), arrivals_.weights[at]);
    }
    arrivals_.count = 0;
  }

  void push_and_count(Batch& batch, const Board<Stride>& board, std::uint64_t weight) {
    batch.push(board, weight);
    if (batch.count == batch_size) count(batch);
  }

  /// Empties a batch into the total.
  void count(Batch& batch) {
    const int size = std::exchange(batch.count, 0);
    if (size >= min_sliced_positions) {
      slicer().count_leaves(batch.nodes, size, sliced_plies_, stop_);
      for (int at = 0; at < size; ++at) tally(batch.nodes.value[at], batch.weights[at]);
      return;
    }
    for (int at = 0; at < size; ++at) {
      add(batch.nodes.board(at), kernels_.legal_moves(batch.nodes.board(at)), sliced_plies_, batch.weights[at]);
    }
  }

  Slicer<Stride>& slicer() {
    if (!slicer_) slicer_ = kernels_.make_slicer();
    return *slicer_;
  }

  const Kernels<Stride>& kernels_;
  int sliced_plies_;
  StopCheck stop_;
  Pacer pacer_;
  NodeArray<Stride> stack_;
  Batch arrivals_;
  std::vector<Batch> by_moves_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  std::uint64_t total_ = 0;
};

}  // namespace othorro
