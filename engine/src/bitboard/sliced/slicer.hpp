// The last plies of perft and minmax, on the bit-sliced rules.
#pragma once

#include "bitboard/sliced/sliced_rules.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, int N>
class BitSlicer final : public Slicer<Stride> {
 public:
  explicit BitSlicer(const Shape<Stride>& shape) : rules_(shape.size), scratch_(4 * shape.size * shape.size) {
    for (int row = 0; row < shape.size; ++row) {
      for (int column = 0; column < shape.size; ++column) {
        rules_.cell(row, column).open = shape.open.has(Bits<Stride>::index_of({row, column})) ? ~Plane{} : Plane{};
      }
    }
  }

  void count_leaves(const Nodes<Stride>& nodes, int count, int depth, const StopCheck& stop) override {
    Pacer pacer(stop, rules_.size());
    for (int first = 0; first < count; first += plane_width) {
      count_leaves(nodes, first, std::min(count - first, plane_width), depth, pacer);
    }
  }

  std::uint64_t best_children(const Nodes<Stride>& nodes, int count, const StopCheck& stop) override {
    Pacer pacer(stop, rules_.size());
    std::uint64_t children = 0;
    for (int first = 0; first < count; first += plane_width) {
      children += best_children(nodes, first, std::min(count - first, plane_width), pacer);
    }
    return children;
  }

 private:
  using Discs = typename SlicedRules<N>::Discs;

  void count_leaves(const Nodes<Stride>& nodes, int first, int count, int depth, Pacer& pacer) {
    load(nodes, first, count);
    const int area = rules_.area();
    SlicedNumber leaves(std::max(area * area, 1));
    const auto add_moves = [&](Plane where) {
      pacer.advance(8);
      rules_.child_moves(planes());
      leaves.add_at_least_one(SlicedNumber(planes(), area), where);
    };
    if (depth == 1) {
      add_moves(~Plane{});
    } else {
      rules_.find_moves(planes());
      rules_.take_moves();
      // Every parent has a first child, if only by a pass. A finished game passes for ever, and so stays one leaf.
      for (Plane parents = ~Plane{}; any(parents); parents = rules_.take_moves()) {
        rules_.play_moves();
        add_moves(parents);
      }
    }
    leaves.write(nodes.value + first, count, 0);
  }

  std::uint64_t best_children(const Nodes<Stride>& nodes, int first, int count, Pacer& pacer) {
    load(nodes, first, count);
    rules_.find_moves(planes());
    Plane moved = rules_.take_moves();
    const int area = rules_.area();
    SlicedNumber best(4 * area);
    Words children{};
    for (Plane parents = ~Plane{}; any(parents); parents = moved = rules_.take_moves()) {
      pacer.advance(8);
      rules_.play_moves();
      // Counts what is good for the parent, and the absence of what is bad: the evaluation plus twice the area.
      Plane* terms = planes();
      rules_.child_moves(terms);
      Plane can_reply{};
      rules_.for_each_cell([&](auto& cell, int square) {
        can_reply |= terms[square];
        terms[square] = ~terms[square];
        terms[area + square] = ~cell.child.mover;
        terms[2 * area + square] = cell.child.other;
        cell.child = {cell.child.other, cell.child.mover};
      });
      rules_.child_moves(terms + 3 * area);
      best.raise_to(SlicedNumber(terms, 4 * area), parents);
      children += count_bits(parents & (moved | can_reply));  // A finished game has the same value, but no child.
    }
    best.write(nodes.value + first, count, 2 * area);

    std::uint64_t total = 0;
    for (int lane = 0; lane < lanes; ++lane) total += children[lane];
    return total;
  }

  /// Places past `count` get an empty board, which has no move.
  void load(const Nodes<Stride>& nodes, int first, int count) {
    slice(nodes.mover + first, count, &Discs::mover);
    slice(nodes.other + first, count, &Discs::other);
    rules_.start();
  }

  [[gnu::noinline]] void slice(const Bits<Stride>* boards, int count, Plane Discs::*side) {
    constexpr int rows_in_word = 64 / Stride;
    constexpr int words_at_once = std::min(Bits<Stride>::word_count, 4);  // So that a board is visited less often.
    const int size = rules_.size();
    for (int first = 0; first * rows_in_word < size; first += words_at_once) {
      std::array<std::array<Words, 64>, words_at_once> matrices;
      for (int at = 0; at < count; ++at) {
        for (int word = 0; word < words_at_once; ++word) {
          reinterpret_cast<Word*>(matrices[word].data())[at] = boards[at].words[first + word];
        }
      }
      for (int word = 0, row = first * rows_in_word; word < words_at_once && row < size; ++word) {
        auto* words = reinterpret_cast<Word*>(matrices[word].data());
        std::fill(words + count, words + plane_width, 0);
        transpose(matrices[word]);
        for (int bit = 0; bit < 64 && row < size; bit += Stride, ++row) {
          for (int column = 0; column < size; ++column) {
            rules_.cell(row, column).parent.*side = matrices[word][bit + column];
          }
        }
      }
    }
  }

  /// Keeps its alignment in code that is compiled for a narrower instruction set, as std::vector is.
  struct alignas(sizeof(Plane)) AlignedPlane {
    Plane plane;
  };

  Plane* planes() { return &scratch_.front().plane; }

  SlicedRules<N> rules_;
  std::vector<AlignedPlane> scratch_;
};

}  // namespace othorro::OTHORRO_ISA
