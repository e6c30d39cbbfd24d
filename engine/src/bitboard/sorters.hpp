// Sends each position that has three plies to go to a sorting slicer: one for a smaller torus if the discs leave room
// for that, or else one for its own board. For minmax, the third ply is the mobility of the leaves.
#pragma once

#include <memory>
#include <utility>

#include "bitboard/crop.hpp"
#include "bitboard/kernels.hpp"

namespace othorro {

template <int Stride>
class Sorters {
 public:
  /// With `whole_board`, no position goes to a smaller one.
  Sorters(const Kernels<Stride>& kernels, SortingSlicer::Walk walk, bool whole_board,
          SortingSlicer::TakeValues take_values, StopCheck stop)
      : kernels_(kernels),
        size_(kernels.shape().size),
        crops_(!whole_board && can_crop(kernels.shape())),
        task_{{}, walk, std::move(take_values), std::move(stop), kernels.weights()} {}

  /// An upper bound on the memory that one Sorters takes.
  static std::size_t bytes_for(const Shape<Stride>& shape) {
    std::size_t bytes = is_sorted(shape.size) ? SortingSlicer::most_bytes(shape.size) : 0;
    for (int size = smallest_crop; can_crop(shape) && size < std::min(shape.size, largest_crop + 1); ++size) {
      bytes += SortingSlicer::most_bytes(size);
    }
    return bytes;
  }

  /// Returns false if no sorting slicer suits the position, which the caller must then handle itself.
  [[gnu::noinline]] bool add(const Nodes<Stride>& nodes, int at, int move_count, std::uint64_t tag) {
    const Board<Stride> board = nodes.board(at);
    if (Stride > 8 && crops_) {
      const Crop<Stride> crop(kernels_.shape(), board, 3);
      if (const int size = std::max(crop.least_size(), smallest_crop); size < size_ && size <= largest_crop) {
        slicer(size).add(crop.carry(board, size), move_count, tag);
        return true;
      }
    }
    if (!is_sorted(size_)) return false;
    slicer(size_).add(pack(board, size_), move_count, tag);
    return true;
  }

  /// As SortingSlicer::flush.
  std::uint64_t flush() {
    std::uint64_t nodes = 0;
    for (const auto& slicer : slicers_) nodes += slicer ? slicer->flush() : 0;
    return nodes;
  }

  /// The size of the smallest board that any position has gone to.
  [[nodiscard]] int smallest_size() const { return smallest_size_; }

 private:
  /// The sizes of the smaller tori. Few positions fit below 8x8. Above 12x12 the slices are slower, and seldom needed.
  static constexpr int smallest_crop = 8;
  static constexpr int largest_crop = 12;

  /// On smaller boards, sorting costs more than it saves.
  static bool is_sorted(int size) { return size >= 7 && size <= max_packed_size; }
  static bool can_crop(const Shape<Stride>& shape) { return shape.size > smallest_crop && !shape.has_walls(); }

  SortingSlicer& slicer(int size) {
    if (!slicers_[size]) {
      task_.shape = size == size_ ? pack(kernels_.shape()) : packed_torus(size);
      slicers_[size] = kernels_.make_sorting_slicer(task_);
      smallest_size_ = std::min(smallest_size_, size);
    }
    return *slicers_[size];
  }

  const Kernels<Stride>& kernels_;
  int size_;
  int smallest_size_ = size_;
  bool crops_;
  SortingSlicer::Task task_;
  /// By the size of their board.
  std::array<std::unique_ptr<SortingSlicer>, max_packed_size + 1> slicers_;
};

}  // namespace othorro
