// The last plies of perft and minmax, for one bit-sliced batch.
#pragma once

#include "bitboard/sliced/sliced_rules.hpp"

namespace othorro::OTHORRO_ISA {

template <Topology Geometry>
class SlicedWalks {
 public:
  SlicedWalks(int size, const EvaluationWeights& weights)
      : rules(size), weights_(weights), scratch_(4 * size * size + SlicedNumber::group) {}

  /// Before a walk, the caller writes the batch to the `child` of each cell.
  SlicedRules<Geometry> rules;

  /// Perft at depth 2.
  [[gnu::noinline]] SlicedNumber count_leaves(Pacer& pacer) {
    const int area = rules.area();
    SlicedNumber leaves(std::max(area * area, 1));
    for_each_round(pacer, [&](const SlicedNumber& moves, Plane parents) { leaves.add_at_least_one(moves, parents); });
    return leaves;
  }

  /// Makes the children, and calls visit(their numbers of moves, the parents that have a child) for each round.
  template <class Visit>
  OTHORRO_INLINE void for_each_round(Pacer& pacer, const Visit& visit) {
    rules.start_rounds();
    rules.take_moves();
    // Every parent has a first child, if only by a pass. A finished game passes for ever, and so stays one leaf.
    for (Plane parents = ~Plane{}; any(parents); parents = rules.take_moves()) {
      pacer.advance(steps_in_a_round);
      rules.template play_taken<1>(planes());
      visit(SlicedNumber(planes(), rules.area()), parents);
    }
  }

  /// Minmax at depth 1. It writes the values of the first `count` positions, and returns the number of children.
  [[gnu::noinline]] std::uint64_t best_children(std::int64_t* values, int count, Pacer& pacer) {
    rules.start_rounds();
    Plane moved = rules.take_moves();
    const int area = rules.area();
    const bool weighted = weights_ != EvaluationWeights{};
    const int offset =
        area * (weighted ? std::abs(weights_.mobility) + std::abs(weights_.material) + std::abs(weights_.frontier) : 1);
    SlicedNumber best(2 * offset);
    Words children{};
    for (Plane parents = ~Plane{}; any(parents); parents = moved = rules.take_moves()) {
      pacer.advance(steps_in_a_round);
      rules.template play_taken<2>(planes());
      // A finished game has the same value, but no child. Only the first round has parents that did not move.
      if (any(parents & ~moved))
        rules.for_each_cell([&](SlicedCell& cell, int square) { moved |= reply_on(cell, square); });
      children += count_bits(parents & moved);
      best.raise_to(weighted ? weighted_sum(offset) : SlicedNumber(planes(), 2 * area), parents);
    }
    best.write(values, count, offset);
    return sum_lanes(children);
  }

 private:
  static constexpr int steps_in_a_round = 8;

  /// These take the moves out of the territories that play_taken has written. A threat is a move of the other side.
  Plane reply_on(const SlicedCell& cell, int square) { return ~(planes()[square] | cell.child.mover); }
  Plane threat_on(const SlicedCell& cell, int square) { return planes()[rules.area() + square] & ~cell.child.other; }

  /// A sliced number has no sign, so each term is own - opposing + area: it counts the squares that are the parent's
  /// and those that are not the opponent's. In a child, the parent's discs are `other`.
  [[gnu::noinline]] SlicedNumber weighted_sum(int offset) {
    SlicedNumber sum(2 * offset);
    Plane* const terms = planes() + 2 * rules.area();
    const auto add = [&](int weight, const auto& for_each_square) {
      if (weight == 0) return;
      const Plane negated = weight < 0 ? ~Plane{} : Plane{};
      Plane* next = terms;
      for_each_square([&](Plane own, Plane opposing) {
        *next++ = own ^ negated;
        *next++ = ~opposing ^ negated;
      });
      sum.add_multiple(SlicedNumber(terms, 2 * rules.area()), std::abs(weight));
    };
    add(weights_.mobility, [&](const auto& count) {
      rules.for_each_cell(
          [&](SlicedCell& cell, int square) { count(threat_on(cell, square), reply_on(cell, square)); });
    });
    add(weights_.material, [&](const auto& count) {
      rules.for_each_cell([&](SlicedCell& cell, int) { count(cell.child.other, cell.child.mover); });
    });
    add(weights_.frontier, [&](const auto& count) {
      rules.for_each_frontier(
          [&](SlicedCell& cell, Plane near) { count(cell.child.other & near, cell.child.mover & near); });
    });
    return sum;
  }

  /// Keeps its alignment in code that is compiled for a narrower instruction set, as std::vector is.
  struct alignas(sizeof(Plane)) AlignedPlane {
    Plane plane;
  };

  Plane* planes() { return &scratch_.front().plane; }

  EvaluationWeights weights_;
  std::vector<AlignedPlane> scratch_;
};

}  // namespace othorro::OTHORRO_ISA
