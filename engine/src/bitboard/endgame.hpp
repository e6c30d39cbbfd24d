// What the solver asks of the kernels: the last empty squares, and the ranks of moves.
#pragma once

#include <array>
#include <cstdint>

#include "bitboard/nodes.hpp"

namespace othorro {

/// A move's rank is a weighted sum over the position after it. The least sum is tried first.
struct RankWeights {
  int replies;   ///< The opponent's legal moves.
  int discs;     ///< The opponent's discs.
  int exposed;   ///< One's own discs that lie in a run from an empty square.
  int crowding;  ///< Pairs of neighbouring empty squares.

  friend bool operator==(const RankWeights&, const RankWeights&) = default;
};

/// Added to every rank, to keep it positive.
inline constexpr int rank_offset = 1 << 20;

inline constexpr int max_endgame_empties = 10;
inline constexpr int max_endgame_batch = 256;

/// How the endgame goes about its work. The solver chooses it; it changes the speed, and never a result.
struct EndgamePlan {
  struct Ply {
    /// All zero leaves the moves unranked.
    RankWeights weights;
    /// Each position of a batch plays at least one move in a round, and more if the children are still no more than
    /// this many, up to max_endgame_batch.
    int first_round;
    int later_rounds;
  };
  using ByEmpties = std::array<Ply, max_endgame_empties + 1>;

  /// For a side that is expected to reach its target, and for one that is not.
  ByEmpties reaching;
  ByEmpties failing;
  /// After so many rounds, a side that has not reached its target is no longer expected to.
  int patience;
};

template <int Stride>
class Endgame {
 public:
  struct Result {
    bool reached;
    /// Whether a game that ended with empty squares may have scored the target, or one less.
    bool ended_early_near_target;
    std::uint64_t nodes;
  };

  virtual ~Endgame() = default;

  /// Sets the value of nodes [first, first + count) to their rank.
  virtual void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) = 0;

  /// Whether the side to move can score `target` or more, with 2 to max_endgame_empties empty squares. A wrong
  /// expectation costs time only.
  virtual Result reaches(const Board<Stride>& board, int target, bool expected, const EndgamePlan& plan) = 0;
};

}  // namespace othorro
