// Slices nodes into batches, for the last plies of perft and minmax.
#pragma once

#include "bitboard/sliced/sliced_walks.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class BitSlicer final : public Slicer<Stride> {
 public:
  [[gnu::noinline]] BitSlicer(const Shape<Stride>& shape, const EvaluationWeights& weights)
      : size_(shape.size), walks_(size_, weights) {
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) {
        if (shape.open.has(Bits<Stride>::index_of({row, column}))) walks_.rules.open_square(row, column);
      }
    }
  }

  void count_leaves(const Nodes<Stride>& nodes, int count, const StopCheck& stop) override {
    assert(nodes.has_room_to_run_over(count));
    for_each_batch(nodes, count, stop, [&](int first, int size, Pacer& pacer) {
      walks_.count_leaves(pacer).write(nodes.value + first, size, 0);
    });
  }

  std::uint64_t sum_leaves(const Nodes<Stride>& nodes, int count, const StopCheck& stop) override {
    std::uint64_t sum = 0;
    for_each_batch(nodes, count, stop, [&](int, int size, Pacer& pacer) {
      sum += walks_.count_leaves(pacer).sum() - (plane_width - size);  // An empty board is one leaf.
    });
    return sum;
  }

  std::uint64_t best_children(const Nodes<Stride>& nodes, int count, const StopCheck& stop) override {
    assert(nodes.has_room_to_run_over(count));
    std::uint64_t children = 0;
    for_each_batch(nodes, count, stop, [&](int first, int size, Pacer& pacer) {
      children += walks_.best_children(nodes.value + first, size, pacer);
    });
    return children;
  }

 private:
  /// A last batch that is not full is padded with empty boards, which have no move.
  template <class Walk>
  void for_each_batch(const Nodes<Stride>& nodes, int count, const StopCheck& stop, const Walk& walk) {
    Pacer pacer(stop, size_);
    for (int first = 0; first < count; first += plane_width) {
      const int size = std::min(count - first, plane_width);
      slice(nodes.mover + first, size, &SlicedDiscs::mover);
      slice(nodes.other + first, size, &SlicedDiscs::other);
      walks_.rules.start();
      walk(first, size, pacer);
    }
  }

  [[gnu::noinline]] void slice(const Bits<Stride>* boards, int count, Plane SlicedDiscs::*side) {
    constexpr int rows_in_word = 64 / Stride;
    constexpr int words_at_once = std::min(Bits<Stride>::word_count, 4);  // So that a board is visited less often.
    const int size = size_;
    for (int first = 0; first * rows_in_word < size; first += words_at_once) {
      std::array<std::array<Words, 64>, words_at_once> matrices;
      const bool in_place = Stride == 8 && count == plane_width;
      for (int at = 0; !in_place && at < count; ++at) {
        for (int word = 0; word < words_at_once; ++word) {
          reinterpret_cast<Word*>(matrices[word].data())[at] = boards[at].words[first + word];
        }
      }
      for (int word = 0, row = first * rows_in_word; word < words_at_once && row < size; ++word) {
        auto* words = reinterpret_cast<Word*>(matrices[word].data());
        std::fill(words + count, words + plane_width, 0);
        transpose(in_place ? boards->words.data() : words, matrices[word]);
        for (int bit = 0; bit < 64 && row < size; bit += Stride, ++row) {
          SlicedCell* cells = &walks_.rules.cell(row, 0);
          for (int column = 0; column < size; ++column) cells[column].child.*side = matrices[word][bit + column];
        }
      }
    }
  }

  int size_;
  SlicedWalks<Geometry> walks_;
};

}  // namespace othorro::OTHORRO_ISA
