// The selective search below its root: a principal variation search that prunes by ProbCut.
//
// Its values are estimates, in the unit of a forecast and for the side to move. A pass takes no ply, so a search as
// deep as the empty squares reaches the end of the game. The solver's batches play the last of those squares.
#pragma once

#include <optional>
#include <vector>

#include "bitboard/turns.hpp"
#include "search/selective/probcut.hpp"
#include "search/selective/selective_table.hpp"

namespace othorro {

/// It serves one thread.
template <int Stride>
class SelectiveSearch {
 public:
  struct Parts {
    /// They must have a model.
    const Kernels<Stride>& kernels;
    const ProbCut& probcut;
    Endgame<Stride>& endgame;
    const EndgamePlan& plan;
    SelectiveTable<Stride>& table;
    Pacer& pacer;
    /// The search adds one for each position that it forecasts, and the nodes of the batches.
    std::uint64_t& nodes;
  };

  struct Node {
    Board<Stride> board;
    Bits<Stride> moves;
    int forecast;
  };

  /// The batches take over from here down, in a search that reaches the end.
  static constexpr int batched_empties = Stride == 8 ? 9 : 8;

  explicit SelectiveSearch(const Parts& parts);

  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] const Model& model() const { return model_; }
  /// Greater than any value.
  [[nodiscard]] int infinity() const { return model_.max_forecast + 1; }

  int forecast(const Board<Stride>& board) {
    ++parts_.nodes;
    return parts_.kernels.evaluate(board);
  }
  Node node_of(const Board<Stride>& board) { return {board, parts_.kernels.legal_moves(board), forecast(board)}; }
  [[nodiscard]] int empties_of(const Node& node) const { return parts_.kernels.shape().empties(node.board); }
  [[nodiscard]] bool is_over(const Node& node) const {
    return !node.moves.any() && !parts_.kernels.legal_moves(node.board.passed()).any();
  }

  /// Fail-soft. The depth is less than the empty squares plus confidence_levels.
  int value(const Node& node, int depth, int alpha, int beta);
  int value(const Node& node, int depth) { return value(node, depth, -infinity(), infinity()); }

  /// The square that the table has as the best move.
  [[nodiscard]] std::optional<int> known_move(const Board<Stride>& board) const;

 private:
  struct Best {
    int value;
    int square = Record::no_move;
  };

  /// Room for the children of one node, and for their keys in a MovePicker.
  struct Ply {
    explicit Ply(int most_moves) : children(most_moves), keys(most_moves) {}

    NodeArray<Stride> children;
    std::vector<std::int64_t> keys;
  };

  int search(const Node& node, int empties, int depth, int alpha, int beta);
  std::optional<int> cut_by_search(const Node& node, int empties, int depth, int beta);
  Best try_moves(const Node& node, int empties, int depth, int alpha, int beta, int hint);
  int best_leaf(const Node& node, int empties, int beta);
  int solve_ending(const Node& node, int alpha, int beta);
  void store(const Node& node, Word hash, int depth, int alpha, int beta, Best best);
  Ply& ply_for(int empties);
  [[nodiscard]] int score_from(int value) const;
  [[nodiscard]] int threshold(int empties, int depth, int beta) const;

  Parts parts_;
  const Model& model_;
  /// By the number of empty squares.
  std::vector<std::unique_ptr<Ply>> plies_;
};

}  // namespace othorro
