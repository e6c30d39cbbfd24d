// The learned evaluation of classic Othello: a small neural network that forecasts the final score.
//
// It looks at the board in eight views, one for each rotation and reflection, and so values symmetric boards alike.
// Every feature of a view picks a row of 32 weights:
//
//   the filling of each of 8 patterns                           -+
//   the empty squares and the moves in the view's quadrant       +-  sum of the rows, then ReLU: 32 units
//   the moves of the two sides; the number of empty squares     -+
//
// The units of the eight views are added up, and weighed by an output row for the number of empty squares.
// This file says which rows a position picks, and bitboard/word/word_network.hpp does the sums.
#pragma once

#include <algorithm>
#include <span>

#include "base/core/scoring.hpp"
#include "bitboard/learned/patterns.hpp"
#include "othorro/evaluation.hpp"

namespace othorro {

/// Bitboards, for the side to move and for the other one.
struct NetworkInput {
  std::uint64_t mover;
  std::uint64_t other;
  std::uint64_t moves;
  std::uint64_t threats;  ///< The moves that the other side would have.

  [[nodiscard, gnu::always_inline]] int empties() const { return std::popcount(~(mover | other)); }
  [[nodiscard, gnu::always_inline]] bool is_over() const { return (moves | threats) == 0; }
  [[nodiscard, gnu::always_inline]] int final_score() const {
    return othorro::final_score(std::popcount(mover) - std::popcount(other), empties(), Topology::flat);
  }
};

class ClassicNetwork {
  /// A greater count of moves is taken for the greatest.
  static constexpr int move_counts = 24;
  static constexpr int quadrant_move_counts = 8;

  static constexpr int first_quadrant_row = first_fillings.back();
  static constexpr int first_moves_row = first_quadrant_row + 17 * quadrant_move_counts * quadrant_move_counts;

 public:
  static constexpr int max_forecast = 64 * learned_per_disc;
  static constexpr int units = 32;
  static constexpr int views = square_symmetries;
  /// Views q and q + quadrants are seen from the same corner.
  static constexpr int quadrants = 4;

  /// The stage rows and the output rows each have a row for every number of empty squares, from 0 to 64.
  static constexpr int first_stage_row = first_moves_row + move_counts * move_counts;
  static constexpr int first_output_row = first_stage_row + 65;
  static constexpr int row_count = first_output_row + 65;
  static constexpr int weight_count = row_count * units;

  /// A weight is stored in a byte, as zero_byte + its scale * its value. The output is in discs.
  static constexpr int zero_byte = 128;
  static constexpr int feature_scale = 256;
  static constexpr int output_scale = 16;

  /// The weights go row by row. They must outlive this object.
  explicit ClassicNetwork(std::span<const std::uint8_t, weight_count> weights);

  [[nodiscard, gnu::always_inline]] const std::uint8_t* row(std::size_t number) const {
    return weights_ + number * units;
  }

  /// The filling (see patterns.hpp) of each pattern in each view, at index pattern_count * view + pattern.
  using Fillings = std::array<std::uint16_t, std::size_t{views} * pattern_count>;

  /// What the discs in one row of the board add to each filling, if each disc is the digit 1. A position's fillings are
  /// the sum of these over the rows, with the mover's discs counted once and the other side's twice.
  [[nodiscard, gnu::always_inline]] const Fillings& fillings_of(std::uint64_t discs, int board_row) const {
    return by_row_[board_row][discs >> 8 * board_row & 0xff];
  }

  [[gnu::always_inline]] static int quadrant_row(const NetworkInput& node, int quadrant) {
    const std::uint64_t squares = std::uint64_t{0x0f0f0f0f} << (4 * (quadrant & 1) + 16 * (quadrant & 2));
    const int empties = std::popcount(~(node.mover | node.other) & squares);
    return first_quadrant_row + empties * quadrant_move_counts * quadrant_move_counts +
           count_pair(node.moves & squares, node.threats & squares, quadrant_move_counts);
  }
  [[gnu::always_inline]] static int moves_row(const NetworkInput& node) {
    return first_moves_row + count_pair(node.moves, node.threats, move_counts);
  }

 private:
  [[gnu::always_inline]] static int count_pair(std::uint64_t first, std::uint64_t second, int counts) {
    return std::min(std::popcount(first), counts - 1) * counts + std::min(std::popcount(second), counts - 1);
  }

  alignas(64) std::array<std::array<Fillings, 256>, 8> by_row_{};
  const std::uint8_t* weights_;
};

}  // namespace othorro
