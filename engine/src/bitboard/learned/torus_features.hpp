// The learned evaluation of a torus: a weighted sum of counts of squares, with weights for each number of empty
// squares.
//
// No disc on a torus is safe for long, so most counts say how easily a side's discs can still be flipped. Each count
// treats all squares and directions alike, so symmetric boards get the same value. On one line of a board:
//
//     . X X X O X . . O O      the first three X lie in a run from an empty square: they are exposed from the left
//       ^       ^     ^        these are frontier discs; the second is also alone in its run
//
// bitboard/features/torus_forecast.hpp does the counting in vectors, and api/backend/plain_forecast.cpp square by
// square.
#pragma once

#include <array>
#include <cstdint>

namespace othorro::torus {

/// A run is followed for so many discs at most.
inline constexpr int longest_run = 16;

/// These are counted for the mover and for the other side, and each side has its own weight.
enum SideFeature : std::uint8_t {
  moves,
  isolated_moves,  ///< Moves with no empty neighbour, which the other side cannot answer close by.
  next_to_discs,   ///< Empty squares next to a disc of this side: the other side's potential mobility.
  frontier,        ///< Discs with an empty neighbour,
  frontier_twice,  ///< and those with two or more.
  exposed,         ///< Discs in a run that starts at an empty square, in at least 1 of the 8 directions,
  exposed_twice,   ///< in at least 2, and so on.
  exposed_thrice,
  exposed_four_times,
  alone_in_run,     ///< Discs between an empty square and an opposing disc.
  after_two_empty,  ///< Discs with two empty squares in a row beside them.
  discs_up_to_4,    ///< The number of discs, but 4 at most, and so on. Few discs are good, until they risk a wipe-out.
  discs_up_to_8,
  discs_up_to_16,
  discs_up_to_32,
  moves_up_to_2,  ///< Likewise. A pass hands over the last move, so the last few moves are worth far more than the
                  ///< rest.
  moves_up_to_8,
  side_feature_count
};

/// These have one count each. The first four are the mover's number less the other side's.
enum BoardFeature : std::uint8_t {
  disc_lead,
  lead_on_one_open_line,  ///< Discs of which at least 1 of the 4 lines has an empty square; the others are stable.
  lead_on_two_open_lines,
  lead_on_four_open_lines,
  empties_with_a_neighbour,  ///< Empty squares next to another,
  empties_with_two,          ///< and next to two or more.
  board_feature_count
};

inline constexpr int feature_count = 2 * side_feature_count + board_feature_count;
constexpr int index_of(SideFeature feature, bool is_movers) { return 2 * feature + (is_movers ? 0 : 1); }
constexpr int index_of(BoardFeature feature) { return 2 * side_feature_count + feature; }

/// A forecast is in eighths of a disc, and a Stage's numbers are in 1/256 of that.
inline constexpr int fraction_bits = 8;

/// For one size and one number of empty squares. torus_weights.bin is an array of these.
struct Stage {
  std::array<std::int16_t, feature_count> weights{};
  std::int32_t bias = 0;
  /// The standard deviation of the change in a position's value when the search goes one ply further from here.
  std::int32_t spread = 0;
};

/// The file has a Stage for 0 to n² empty squares for each of these sizes, in turn. Another size borrows the weights
/// of the largest one below it.
inline constexpr std::array trained_sizes{5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20};

}  // namespace othorro::torus
