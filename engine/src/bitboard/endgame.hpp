// What the solver asks of the kernels: to search the last few empty squares, and to rank moves for ordering.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <span>

#include "bitboard/nodes.hpp"

namespace othorro {

/// An ordering term that weighs each other empty square by its offset from the move. Late in a game on a torus this
/// predicts the best move better than the discs do, since it decides which flips can be undone. No move need be played.
///
/// Only the batched endgame of a torus uses this term. Above 8x8 it cannot be combined with other terms.
struct OffsetWeights {
  static constexpr int digit_count = 3;

  /// The weights are multiples of this, and 0 leaves the term out.
  int unit = 0;
  /// The multiples in binary: digits[d] has the squares whose multiple has bit d set, when the move is on square 0.
  std::array<Word, digit_count> digits{};

  [[nodiscard]] constexpr Word multiple_at(int square) const {
    return (digits[0] >> square & 1) | (digits[1] >> square & 1) << 1 | (digits[2] >> square & 1) << 2;
  }
};

/// Offsets that are equal under symmetry are of one kind. These are the kinds on an 8x8 torus, for a move at the star:
///
///   *
///   0  1
///   2  3  4
///   5  6  7  8
///   9 10 11 12 13
inline constexpr int offset_kinds = 14;

constexpr int kind_of_offset(int size, int rows_away, int columns_away) {
  const auto shortest = [size](int away) { return std::min((size + away) % size, (size - away) % size); };
  const int far = std::max(shortest(rows_away), shortest(columns_away));
  const int near = std::min(shortest(rows_away), shortest(columns_away));
  return far * (far + 1) / 2 + near - 1;
}

constexpr OffsetWeights by_offset(int size, int unit, const std::array<int, offset_kinds>& multiples) {
  OffsetWeights weights{unit};
  for (int square = 1; square < size * size; ++square) {
    const int row = square / size, column = square % size;
    const auto multiple = static_cast<Word>(multiples[kind_of_offset(size, row, column)]);
    for (int digit = 0; digit < OffsetWeights::digit_count; ++digit) {
      weights.digits[digit] |= (multiple >> digit & 1) << (8 * row + column);
    }
  }
  return weights;
}

/// The ordering terms that apply only to flat boards of up to 8x8. They are all left out if `anchored` is 0.
struct CornerWeights {
  int offered = 0;   ///< The corners that the opponent can take.
  int anchored = 0;  ///< One's own discs that are joined to a corner along an edge, less the opponent's.
  int risky = 0;     ///< One's own discs next to an empty corner, less the opponent's.
};

/// A move's rank is a weighted sum of features of the position after it. The move with the lowest rank is tried first.
struct RankWeights {
  int replies;   ///< The opponent's legal moves.
  int discs;     ///< The opponent's discs.
  int exposed;   ///< One's own discs that lie in a run from an empty square.
  int crowding;  ///< Pairs of neighbouring empty squares.
  OffsetWeights offsets{};
  CornerWeights corners{};
  /// The weight of the tier of the move's square (word/word_tiers.hpp). Only the endgame of flat boards to 8x8 uses it.
  int tier = 0;
  /// The forecast of a torus's model, for the opponent. Only `replies` and `offsets` can be added to it.
  int forecast = 0;
  const Model* model = nullptr;

  /// Whether any term needs the move to be played.
  [[nodiscard]] constexpr bool looks_ahead() const {
    return (replies | discs | exposed | crowding | corners.anchored | forecast) != 0;
  }
};

/// Added to every rank, to keep it positive.
inline constexpr int rank_offset = 1 << 20;

inline constexpr int max_endgame_empties = 10;
inline constexpr int max_endgame_batch = 256;
/// Above 8x8, the limit on the union of the empty squares of the boards in one batch.
inline constexpr int max_shared_empties = 12;

/// The tuning of the batched endgame, which the solver chooses. It changes the speed, and never a result.
struct EndgamePlan {
  struct Ply {
    /// All zero leaves the moves unranked.
    RankWeights weights;
    /// In a round, each position plays one move, or several if the batch then has no more children than this number,
    /// which is at most max_endgame_batch. Playing several keeps the lanes full when few positions are left.
    int first_round;
    int later_rounds;
    /// Whether to look first for positions that the other side's stable discs already hold below the target.
    bool stable_cutoff = false;
  };
  using ByEmpties = std::array<Ply, max_endgame_empties + 1>;

  /// The settings for a side that is expected to reach its target, and for one that is not.
  ByEmpties reaching;
  ByEmpties failing;
  /// After so many rounds, a side that has not reached its target is no longer expected to.
  int patience;
};

template <int Stride>
class Endgame {
 public:
  struct Result {
    /// Bit i says whether board i reaches the target.
    std::bitset<max_endgame_batch> reached;
    /// Whether a game that ended with empty squares left may have scored the target or one less, despite its parity.
    bool ended_early_near_target;
    std::uint64_t nodes;
  };

  virtual ~Endgame() = default;

  /// Sets the value of nodes [first, first + count) to their rank, leaving out the term for offsets.
  virtual void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) = 0;

  /// An upper bound on the score of the side to move, from the other side's stable discs.
  [[nodiscard]] virtual int most_score(const Board<Stride>& board) const = 0;

  /// Finds whether the side to move can score `target` or more. The boards must have the same number of empty squares,
  /// from 2 to max_endgame_empties. `expected` is a guess at the answer, and a wrong guess costs only time.
  virtual Result reaches(std::span<const Board<Stride>> boards, int target, bool expected, const EndgamePlan& plan) = 0;
};

}  // namespace othorro
