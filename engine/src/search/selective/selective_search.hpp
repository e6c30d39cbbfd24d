// The selective search of classic Othello, below its root: a principal variation search that prunes by ProbCut.
//
// Its values are estimates, in the unit of a forecast and for the side to move. A pass takes no ply, so a search as
// deep as the empty squares reaches the end of the game; the kernels' batches play the last of those squares.
#pragma once

#include <optional>
#include <vector>

#include "bitboard/classic_kernels.hpp"
#include "bitboard/endgame.hpp"
#include "othorro/isa.hpp"
#include "search/selective/probcut.hpp"
#include "search/selective/selective_table.hpp"
#include "search/selective/wipe_out_search.hpp"

namespace othorro {

inline constexpr int beyond_forecasts = max_forecast + 1;
/// Every score of classic Othello is even.
inline constexpr int score_step = 2 * learned_per_disc;

/// Each thread needs its own.
class SelectiveSearch {
 public:
  struct Parts {
    Isa isa;
    const LearnedEvaluation& evaluation;
    const ProbCut& probcut;
    Endgame<8>& endgame;
    const EndgamePlan& plan;
    SelectiveTable& table;
    Pacer& pacer;
    /// The search adds one to this for each position that it forecasts, and the nodes of the batched endgame.
    std::uint64_t& nodes;
  };

  struct Node : ClassicNode {
    int forecast;

    [[nodiscard]] Board<8> board() const { return {{mover}, {other}}; }
  };

  /// In a search that reaches the end of the game, the batched endgame takes over at this many empty squares.
  static constexpr int batched_empties = 9;

  explicit SelectiveSearch(const Parts& parts);

  [[nodiscard]] Node node_of(const ClassicNode& node) {
    ++parts_.nodes;
    return {node, kernels_.forecast(parts_.evaluation, node)};
  }
  [[nodiscard]] Node node_of(const Board<8>& board) { return node_of(kernels_.describe(board)); }
  [[nodiscard]] Node node_of(const Board<8>& board, int forecast) const { return {kernels_.describe(board), forecast}; }
  /// The positions after each move in list order, or after the forced pass.
  [[nodiscard]] std::vector<Node> children_of(const Node& node);

  /// Fail-soft. The depth is less than the empty squares plus confidence_levels.
  int value(const Node& node, int depth, int alpha = -beyond_forecasts, int beta = beyond_forecasts);

  [[nodiscard]] WipeOutSearch wipe_outs() const { return {kernels_, parts_.nodes}; }

  /// The square that the table has as the best move.
  [[nodiscard]] std::optional<int> known_move(const Node& node) const;

 private:
  struct Best {
    int value;
    int square = Record::no_move;
  };

  int search(const Node& node, int empties, int depth, int alpha, int beta);
  std::optional<int> cut_by_search(const Node& node, int empties, int depth, int beta);
  Best try_moves(const Node& node, int empties, int depth, int alpha, int beta, int hint);
  int best_leaf(const Node& node, int empties, int beta);
  int solve_ending(const Node& node, int alpha, int beta);
  void store(const Node& node, Word hash, int depth, int alpha, int beta, Best best);

  Parts parts_;
  const ClassicKernels& kernels_;
  /// One for each number of empty squares.
  std::unique_ptr<std::array<ClassicChildren, 65>> children_;
};

}  // namespace othorro
