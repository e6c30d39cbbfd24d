// The solver's heuristics: a guess at the score, and an order for the moves. A poor answer costs time, and never
// changes a result.
#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "base/runtime/pacer.hpp"
#include "search/selective/selective_table.hpp"
#include "search/solve/score_table.hpp"
#include "search/solve/tactics.hpp"

namespace othorro {

struct Candidate {
  /// The rank of the table's move, which is below any other.
  static constexpr std::int64_t hinted = -rank_offset;

  std::int64_t rank = 0;  ///< Lower is tried first.
  Word hash = 0;          ///< Of the board after the move.
  int at = 0;             ///< That board's slot on the stack.
  int square = 0;
  /// The chance, in percent, that the move reaches the target, which would waste any work done on later moves.
  int chance = 0;
  bool reply_expected = false;
  bool reply_is_hopeless = false;
};

/// 100 ln(replies + 1/2). A move that leaves fewer replies to refute has a smaller proof.
inline int proof_size_rank(int replies) {
  static const auto ranks = [] {
    std::array<int, max_solve_empties + 1> made{};
    for (int count = 0; count <= max_solve_empties; ++count)
      made[count] = static_cast<int>(100 * std::log(count + 0.5));
    return made;
  }();
  return ranks[replies];
}

struct Guess {
  /// The score to try first.
  int score;
  /// The square of the likely best move, or pass_index, if it is worth solving first.
  std::optional<int> best{};
};

/// The moves of one board, and the question that they are to answer.
template <int Stride>
struct Choice {
  const Board<Stride>& board;
  const Bits<Stride>& moves;
  const TargetQuestion& question;
  /// Holds the boards after the moves. The ranker may use their `moves` and `value` as it likes.
  const Nodes<Stride>& stack;
  std::span<Candidate> candidates;
};

/// Each thread has its own.
template <int Stride>
class MoveRanker {
 public:
  /// The arguments of a ranker's constructor. No board will have more than `empties` empty squares.
  struct Tools {
    const Kernels<Stride>& kernels;
    Endgame<Stride>& endgame;
    const Tactics& tactics;
    int empties;
    /// This thread's. Only the classic board has a use for it.
    SelectiveTable<Stride>& table;
    Pacer& pacer;
    /// The ranker adds the nodes of its own searches to this.
    std::uint64_t& nodes;
  };

  virtual ~MoveRanker() = default;

  virtual Guess guess(const Board<Stride>& board) = 0;

  // For each Choice the solver calls these three in order, but look_ahead only from Tactics::searching_empties up.

  /// Gives each candidate a rank. They are in list order.
  virtual void rank(const Choice<Stride>& choice) = 0;
  /// Corrects the ranks by shallow searches, except that of the table's move. The candidates are sorted by rank.
  virtual void look_ahead(const Choice<Stride>& choice) = 0;
  /// Gives each candidate its `chance` and `reply_expected`. They are in the order that they will be tried in.
  virtual void set_outlooks(const Choice<Stride>& choice) const = 0;
};

}  // namespace othorro
