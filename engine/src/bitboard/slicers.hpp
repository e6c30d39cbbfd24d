// The bit-sliced kernels' interfaces. They do the last plies of perft and minmax for many positions at once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "bitboard/nodes.hpp"
#include "bitboard/packed_board.hpp"
#include "othorro/evaluation.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// Fewer positions than this are not worth slicing.
inline constexpr int min_sliced_positions = 8;
/// The positions in a slice of the widest instruction set.
inline constexpr int max_sliced_positions = 512;

/// Each function reads the boards of the first `count` nodes.
template <int Stride>
class Slicer {
 public:
  virtual ~Slicer() = default;

  /// Sets each node's value to its perft at depth 2.
  virtual void count_leaves(const Nodes<Stride>& nodes, int count, const StopCheck& stop) = 0;
  /// Returns the sum of the nodes' perft at depth 2. This is quicker than count_leaves, and sets no node's value.
  virtual std::uint64_t sum_leaves(const Nodes<Stride>& nodes, int count, const StopCheck& stop) = 0;
  /// Sets each node's value to its minmax at depth 1. Returns the number of children.
  virtual std::uint64_t best_children(const Nodes<Stride>& nodes, int count, const StopCheck& stop) = 0;
};

/// Starts a ply earlier than a Slicer, and makes the children in slices too. A slice takes a round for each move of its
/// most mobile position, so the positions of both plies are sorted into slices by their numbers of moves.
class SortingSlicer {
 public:
  /// What is worked out for each child: its perft at depth 2, or its minmax at depth 1.
  enum class Walk : std::uint8_t { perft, minmax };

  /// Receives some children's values and their parents' tags. Perft may pass one sum for children with the same tag.
  using TakeValues = std::function<void(std::span<const std::int64_t> values, const std::uint64_t* tags)>;

  struct Task {
    PackedShape shape;
    Walk walk;
    TakeValues take_values;
    StopCheck stop;
    EvaluationWeights weights{};
  };

  /// An upper bound on the memory that one sorting slicer takes. Most of that memory is never touched.
  static constexpr std::size_t most_bytes(int size) {
    return (std::size_t{4} * packed_words(size) + 2) * 40 * 8 * max_sliced_positions + std::size_t{2048} * size * size;
  }

  virtual ~SortingSlicer() = default;

  /// Queues a position, whose children's values may arrive in a later call. With no move, its one child is the pass.
  virtual void add(const PackedBoard& board, int move_count, std::uint64_t tag) = 0;
  /// Finishes every queued position. For minmax, it returns the nodes under all the positions since the last flush.
  virtual std::uint64_t flush() = 0;
};

}  // namespace othorro
