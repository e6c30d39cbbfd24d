// What the solver asks of the kernels on boards of up to 8x8.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/nodes.hpp"

namespace othorro {

/// How the solver ranks a move: by a weighted sum over the position after it. The least sum is tried first.
struct Weights {
  int replies;   ///< The opponent's legal moves.
  int discs;     ///< The opponent's discs.
  int exposed;   ///< One's own discs that lie in a run from an empty square.
  int crowding;  ///< Pairs of neighbouring empty squares.

  friend bool operator==(const Weights&, const Weights&) = default;
};

/// Whether a side is still expected to reach its target, when so many of its moves have failed to.
constexpr bool still_expected(bool expected, std::ptrdiff_t failed_moves) { return expected && failed_moves < 3; }

/// Choices that change the solver's speed, and never its results.
struct Tactics {
  /// By the number of empty squares before the move. All zero means list order.
  using WeightTable = std::array<Weights, 15>;

  WeightTable weights;
  /// The side that is expected to fail tries several moves at once, until a batch has this many positions, up to 256.
  int batch_size;
  /// Whether that side tries its most promising move alone first. It pays when the expectation is often wrong.
  bool close;

  /// Past the end of the table, the last row with the same last mover.
  [[nodiscard]] const Weights& weights_at(int empties) const {
    const int last = static_cast<int>(weights.size()) - 1;
    return weights[empties <= last ? empties : last - (empties - last) % 2];
  }
};

template <int Stride>
class Endgame {
 public:
  static constexpr int max_empties = 10;

  struct Answer {
    bool reached;
    /// Whether a game that ended with empty squares may have scored the target, or one less.
    bool close_call;
    std::uint64_t nodes;
  };

  virtual ~Endgame() = default;

  /// Sets the value of nodes [first, first + count) to their weighted sum.
  virtual void rank(const Nodes<Stride>& nodes, int first, int count, const Weights& weights) const = 0;

  /// Whether the side to move can score `target` or more, with 2 to max_empties empty squares. A wrong expectation
  /// costs time only.
  virtual Answer reaches(const Board<Stride>& board, int empties, int target, bool expected,
                         const Tactics& tactics) = 0;
};

}  // namespace othorro
