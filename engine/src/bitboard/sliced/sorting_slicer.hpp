// Two plies of slices, each sorted by mobility. A round of the parents makes one child of each, and counts its moves.
//
//   add  ->  sorted parents  ->  rounds  ->  sorted children  ->  the last walk  ->  take_values
#pragma once

#include "bitboard/sliced/sliced_walks.hpp"
#include "bitboard/sliced/sorted_slices.hpp"

namespace othorro::OTHORRO_ISA {

template <Topology Geometry>
class BitSortingSlicer final : public SortingSlicer {
 public:
  explicit BitSortingSlicer(const Task& task)
      : task_(task),
        size_(task.shape.size),
        words_(packed_words(size_)),
        pacer_(task.stop, size_),
        parents_(2 * words_ + 1),
        children_(2 * words_ + 1),
        parents_walks_(size_, task.weights),
        childrens_walks_(size_, task.weights) {
    for_each_square([&](int row, int column, int bit) {
      if ((task.shape.open[bit / 64] >> bit % 64 & 1) == 0) return;
      parents_walks_.rules.open_square(row, column);
      childrens_walks_.rules.open_square(row, column);
    });
  }

  void add(const PackedBoard& board, int move_count, std::uint64_t tag) override {
    std::array<Word, 2 * packed_words(max_packed_size) + 1> entry;
    for (int word = 0; word < words_; ++word) entry[word] = board.mover[word], entry[words_ + word] = board.other[word];
    entry[2 * words_] = tag;
    parents_.add(entry.data(), move_count, [&](SliceColumn* slice, int count) { expand(slice, count); });
  }

  std::uint64_t flush() override {
    parents_.flush([&](SliceColumn* slice, int count) { expand(slice, count); });
    children_.flush([&](SliceColumn* slice, int count) { finish(slice, count); });
    return std::exchange(nodes_, 0);
  }

 private:
  using Rules = SlicedRules<Geometry>;

  template <class Visit>
  OTHORRO_INLINE void for_each_square(const Visit& visit) const {
    const int size = size_;
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) visit(row, column, row * packed_pitch(size) + column);
    }
  }

  /// Calls visit(a square's discs, the mover's plane, the other side's), in a slice that is transposed.
  template <class Visit>
  OTHORRO_INLINE void for_each_plane(Rules& rules, SliceColumn* slice, const Visit& visit) const {
    SliceColumn* const others = slice + words_;
    SlicedCell* const cells = &rules.cell(0, 0);
    const auto pitch = &rules.cell(1, 0) - cells;
    for_each_square([&](int row, int column, unsigned bit) {
      visit(cells[row * pitch + column].child, slice[bit / 64].matrix[bit % 64], others[bit / 64].matrix[bit % 64]);
    });
  }

  void transpose_boards(SliceColumn* slice) const {
    for (int column = 0; column < 2 * words_; ++column) transpose(slice[column].words(), slice[column].matrix);
  }

  /// A slice that is not full is padded with empty boards, which have no move.
  [[gnu::noinline]] void load_slice(Rules& rules, SliceColumn* slice, int count) const {
    for (int column = 0; column < 2 * words_; ++column) {
      std::fill(slice[column].words() + count, slice[column].words() + plane_width, 0);
    }
    transpose_boards(slice);
    for_each_plane(rules, slice, [](SlicedDiscs& discs, Plane& mover, Plane& other) { discs = {mover, other}; });
    rules.start();
  }

  /// Makes the children of a slice of parents. Each round writes a child over its parent's board, so it keeps the tag.
  [[gnu::noinline]] void expand(SliceColumn* slice, int count) {
    Rules& rules = parents_walks_.rules;
    load_slice(rules, slice, count);
    const Plane in_use = first_positions(count);
    parents_walks_.for_each_round(pacer_, [&](const SlicedNumber& moves, Plane with_child) {
      for_each_plane(rules, slice,
                     [](SlicedDiscs& discs, Plane& mover, Plane& other) { mover = discs.mover, other = discs.other; });
      transpose_boards(slice);
      sort_children(slice, with_child & in_use, moves);
    });
  }

  template <int Columns = 3>
  [[gnu::noinline]] void sort_children(SliceColumn* slice, Plane made, const SlicedNumber& move_counts) {
    if constexpr (Columns < 2 * packed_words(max_packed_size)) {
      if (Columns < 2 * words_) return sort_children<Columns + 2>(slice, made, move_counts);
    }
    children_.add<Columns>(slice, made, move_counts, [&](SliceColumn* full, int count) { finish(full, count); });
  }

  [[gnu::noinline]] void finish(SliceColumn* slice, int count) {
    load_slice(childrens_walks_.rules, slice, count);
    const Word* const tags = slice[2 * words_].words();
    std::array<std::int64_t, plane_width> values;
    if (task_.walk == Walk::minmax) {
      nodes_ += count + childrens_walks_.best_children(values.data(), count, pacer_);
    } else if (const SlicedNumber leaves = childrens_walks_.count_leaves(pacer_); are_alike(tags, count)) {
      values[0] = static_cast<std::int64_t>(leaves.sum()) - (plane_width - count);  // An empty board is one leaf.
      count = 1;
    } else {
      leaves.write(values.data(), count, 0);
    }
    task_.take_values(std::span(values.data(), count), tags);
  }

  static bool are_alike(const Word* tags, int count) {
    Word differences = 0;
    for (int at = 0; at < count; ++at) differences |= tags[at] ^ tags[0];
    return differences == 0;
  }

  Task task_;
  int size_;
  int words_;
  Pacer pacer_;
  std::uint64_t nodes_ = 0;
  SortedSlices parents_;
  SortedSlices children_;
  /// A slice of children may fill in the middle of the parents' rounds, so each ply has its own planes.
  SlicedWalks<Geometry> parents_walks_;
  SlicedWalks<Geometry> childrens_walks_;
};

inline std::unique_ptr<SortingSlicer> new_sorting_slicer(const SortingSlicer::Task& task) {
  if (task.shape.topology == Topology::flat) {
    return std::unique_ptr<SortingSlicer>(new BitSortingSlicer<Topology::flat>(task));
  }
  return std::unique_ptr<SortingSlicer>(new BitSortingSlicer<Topology::torus>(task));
}

}  // namespace othorro::OTHORRO_ISA
