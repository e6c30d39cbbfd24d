// The learned evaluation of classic Othello: a forecast of the final score, as a sum of weights.
//
// A position has one feature for each place of each pattern, and a few for the moves of the two sides. A feature is the
// index of a weight, and each stage of the game has weights of its own. tools/train/fit_evaluation.cpp fits them.
#pragma once

#include <algorithm>
#include <span>

#include "core/scoring.hpp"
#include "evaluation/learned/patterns.hpp"
#include "othorro/search.hpp"

namespace othorro {

/// Bitboards, for the side to move and for the other one.
struct ClassicNode {
  std::uint64_t mover;
  std::uint64_t other;
  std::uint64_t moves;
  std::uint64_t threats;  ///< The moves that the other side would have.

  [[nodiscard, gnu::always_inline]] int empties() const { return std::popcount(~(mover | other)); }
};

class LearnedEvaluation {
  /// Each feature of the moves is a pair of counts, and a greater count is taken for the greatest.
  static constexpr int counts = 16;
  static constexpr int count_pairs = 4;

 public:
  static constexpr int feature_count = pattern_places + count_pairs;
  static constexpr int stage_size = first_weights.back() + count_pairs * counts * counts;
  static constexpr int stage_count = 11;
  static constexpr int weight_count = stage_count * stage_size;

  /// A stage is four plies, but for the last seven and the first seventeen of a game.
  static constexpr int stage_of(int empties) { return std::clamp(empties / 4 - 1, 0, stage_count - 1); }

  /// The weights go stage by stage, in the unit of a value. They must outlive this object.
  explicit LearnedEvaluation(std::span<const std::int8_t, weight_count> weights);

  /// With the weights of evaluation/learned/weights.bin.
  static const LearnedEvaluation& built_in();

  /// The number in base 3 at each place. The padding makes whole vectors.
  using Fillings = std::array<std::uint16_t, std::bit_ceil(unsigned{pattern_places})>;

  /// A digit depends on one square alone, so the numbers are a sum over the rows, and all are added at once.
  [[gnu::always_inline]] void read_patterns(std::uint64_t mover, std::uint64_t other, Fillings& fillings) const {
    for (std::size_t place = 0; place < fillings.size(); ++place) {
      std::uint16_t ones = 0;
      std::uint16_t twos = 0;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        ones += by_row_[mover >> 8 * row & 0xff][row][place];
        twos += by_row_[other >> 8 * row & 0xff][row][place];
      }
      fillings[place] = ones + 2 * twos;
    }
  }

  /// For the side to move, with learned_per_disc to a disc. A finished game has its score.
  [[nodiscard, gnu::always_inline]] int value(const ClassicNode& node, const Fillings& fillings) const {
    if ((node.moves | node.threats) == 0) {
      const int material = std::popcount(node.mover) - std::popcount(node.other);
      return learned_per_disc * final_score(material, node.empties(), Topology::flat);
    }
    const std::int8_t* const weights = weights_ + std::ptrdiff_t{stage_of(node.empties())} * stage_size;
    int sum = 0;
#pragma GCC unroll 64
    for (int number = 0; number < feature_count; ++number) sum += weights[feature(number, node, fillings)];
    return sum;
  }

  [[nodiscard]] std::array<int, feature_count> features(const ClassicNode& node) const;

 private:
  [[gnu::always_inline]] static std::size_t feature(int number, const ClassicNode& node, const Fillings& fillings) {
    if (number < pattern_places) return first_weights[number] + std::size_t{fillings[number]};
    constexpr std::uint64_t corners = 0x8100000000000081;
    const int pair = number - pattern_places;
    // All the moves; those on corners; those that only one side has; and the ply within the stage, with the discs.
    if (pair == 0) return pair_feature(pair, node.moves, node.threats);
    if (pair == 1) return pair_feature(pair, node.moves & corners, node.threats & corners);
    if (pair == 2) return pair_feature(pair, node.moves & ~node.threats, node.threats & ~node.moves);
    return count_feature(pair, node.empties() % counts, std::popcount(node.mover) / 4);
  }

  [[gnu::always_inline]] static std::size_t pair_feature(int pair, std::uint64_t first, std::uint64_t second) {
    return count_feature(pair, std::popcount(first), std::popcount(second));
  }
  [[gnu::always_inline]] static std::size_t count_feature(int pair, int first, int second) {
    return first_weights.back() + (pair * counts + std::min(first, counts - 1)) * counts + std::min(second, counts - 1);
  }

  /// Adds to `by_row_` the place that a symmetry takes a pattern to.
  void add_place(int place, const Pattern& pattern, int symmetry);

  /// For each set of columns and each row, the numbers in which just those squares are the digit 1.
  alignas(64) std::array<std::array<Fillings, 8>, 256> by_row_{};
  const std::int8_t* weights_;
};

}  // namespace othorro
