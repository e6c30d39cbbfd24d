// Perft on one thread: depth first down to two plies from the leaves, and then hundreds of positions at once.
//
// A batch takes as long as if each position had the most moves of any. So on 7x7 and 8x8 the batches start a ply
// earlier, and their children are sorted into a batch for each number of moves. On smaller and larger boards, that
// costs more than it saves.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "bitboard/node_array.hpp"
#include "othorro/perft.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

template <int Stride>
class LeafCounter {
 public:
  /// Unless it `slices`, it walks down to the last ply.
  LeafCounter(const Kernels<Stride>& kernels, int depth, bool slices, const StopCheck& stop)
      : kernels_(kernels),
        batch_depth_(!slices                                        ? never
                     : is_sorted(kernels.shape().size) && depth > 2 ? 3
                                                                    : 2),
        stop_(stop),
        pacer_(stop, kernels.shape().size),
        stack_((depth + 1) * frame) {}

  /// The most that sorting takes.
  static std::size_t sorting_bytes(int size) {
    constexpr std::size_t bytes_each = 4 * sizeof(Word);
    return is_sorted(size) ? (most_sorted_moves * 2 * batch_size + most_children) * bytes_each : 0;
  }

  /// Adds `weight` times the leaves under a board. Some are counted only by a later call.
  void add(const Board<Stride>& board, int depth, std::uint64_t weight) {
    if (weight != 1 && !weighted_) start_weighing();
    if (depth != batch_depth_) return add(board, kernels_.legal_moves(board), depth, weight);
    arrivals_.nodes.set_board(arrivals_.count, board);
    arrive(1, weight);
  }

  /// The sum of all that was added.
  std::uint64_t finish() {
    count_arrivals();
    for (Batch& batch : by_moves_) {  // What is left shares as few batches as it can.
      for (int at = 0; at < batch.count; ++at) {
        arrivals_.copy_from(batch, at, weighted_);
        if (arrivals_.count == batch_size) count(arrivals_, 2);
      }
      batch.count = 0;
    }
    count(arrivals_, 2);
    return total_;
  }

 private:
  static constexpr int never = -2;
  static constexpr int children_at_once = Stride == 8 ? 64 : max_lanes<Stride>;
  static constexpr int frame = children_at_once + max_lanes<Stride>;
  static constexpr int batch_size = max_sliced_positions;
  /// Positions with more moves than this share the last batch.
  static constexpr int most_sorted_moves = 28;
  static constexpr int most_children = batch_size * 64;

  struct Batch {
    /// The last expansion may take a vector more than the batch holds.
    NodeArray<Stride> nodes{batch_size + max_lanes<Stride>};
    /// Unspecified for as long as every weight is 1.
    std::unique_ptr<std::uint64_t[]> weights{new std::uint64_t[batch_size + max_lanes<Stride>]};
    int count = 0;

    void copy_from(const Batch& batch, int at, bool weighted) {
      nodes.set_board(count, batch.nodes.board(at));
      if (weighted) weights[count] = batch.weights[at];
      ++count;
    }
  };

  /// The children of the arrivals, on their way to be sorted.
  struct Children {
    NodeArray<Stride> nodes{most_children};
    std::unique_ptr<std::int64_t[]> parents{new std::int64_t[most_children + max_lanes<Stride>]};
  };

  static bool is_sorted(int size) { return Stride == 8 && size >= 7; }

  void start_weighing() {
    finish();
    weighted_ = true;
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
    const int first = depth * frame;
    do {
      if (depth == batch_depth_ + 1) {
        const int at = arrivals_.count;
        arrive(kernels_.expand(board, moves, batch_size - at, Detail::boards, arrivals_.nodes, at), weight);
      } else if (depth == 2) {
        const int count = kernels_.expand(board, moves, children_at_once, Detail::move_count_only, stack_, first);
        for (int at = first; at < first + count; ++at) tally(std::max<std::int64_t>(stack_.value[at], 1), weight);
      } else {
        const int count = kernels_.expand(board, moves, children_at_once, Detail::moves, stack_, first);
        for (int at = first; at < first + count; ++at) add(stack_.board(at), stack_.moves[at], depth - 1, weight);
      }
    } while (moves.any());
  }

  [[gnu::noinline]] void add_after_pass(const Board<Stride>& board, int depth, std::uint64_t weight) {
    const Bits<Stride> replies = kernels_.legal_moves(board.passed());
    replies.any() ? add(board.passed(), replies, depth - 1, weight) : tally(1, weight);
  }

  /// Call when so many boards have been written after the arrivals. Those that run over a batch start the next.
  void arrive(int count, std::uint64_t weight) {
    if (weighted_) std::fill_n(&arrivals_.weights[arrivals_.count], count, weight);
    if ((arrivals_.count += count) < batch_size) return;
    const int end = std::exchange(arrivals_.count, batch_size);
    count_arrivals();
    for (int at = batch_size; at < end; ++at) arrivals_.copy_from(arrivals_, at, weighted_);
  }

  [[gnu::noinline]] void count_arrivals() {
    if (batch_depth_ != 3 || arrivals_.count < min_sliced_positions) return count(arrivals_, batch_depth_);
    if (!children_) {  // Not sooner: this takes longer than a shallow count.
      children_ = std::make_unique<Children>();
      by_moves_.resize(most_sorted_moves);
    }
    const Nodes<Stride> children = children_->nodes;
    std::int64_t* const parents = weighted_ ? children_->parents.get() : nullptr;
    const int made = slicer().expand_all(arrivals_.nodes, std::exchange(arrivals_.count, 0), children, parents, stop_);
    Batch* const batches = by_moves_.data();
    for (int at = 0; at < made; ++at) {
      Batch& batch = batches[std::min<std::int64_t>(children.value[at], most_sorted_moves) - 1];
      const int place = batch.count++;
      batch.nodes.set_board(place, children.board(at));
      if (parents != nullptr) batch.weights[place] = arrivals_.weights[parents[at]];
      if (place + 1 == batch_size) count(batch, 2);
    }
  }

  /// Empties a batch into the total. Only a few positions may have a depth other than 2.
  [[gnu::noinline]] void count(Batch& batch, int depth) {
    const int size = std::exchange(batch.count, 0);
    if (size < min_sliced_positions) {
      for (int at = 0; at < size; ++at) {
        add(batch.nodes.board(at), kernels_.legal_moves(batch.nodes.board(at)), depth,
            weighted_ ? batch.weights[at] : 1);
      }
    } else if (weighted_) {
      slicer().count_leaves(batch.nodes, size, stop_);
      for (int at = 0; at < size; ++at) tally(batch.nodes.value[at], batch.weights[at]);
    } else {
      tally(slicer().sum_leaves(batch.nodes, size, stop_), 1);
    }
  }

  Slicer<Stride>& slicer() {
    if (!slicer_) slicer_ = kernels_.make_slicer();
    return *slicer_;
  }

  const Kernels<Stride>& kernels_;
  int batch_depth_;  ///< That of the arrivals.
  bool weighted_ = false;
  StopCheck stop_;
  Pacer pacer_;
  NodeArray<Stride> stack_;
  Batch arrivals_;
  std::unique_ptr<Children> children_;
  std::vector<Batch> by_moves_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  std::uint64_t total_ = 0;
};

}  // namespace othorro
