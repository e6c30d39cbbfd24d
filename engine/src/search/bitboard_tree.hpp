// The game tree on bitboards, one node at a time, as TextbookSearch walks it.
#pragma once

#include "search/alpha_beta.hpp"
#include "search/deepening.hpp"

namespace othorro {

template <int Stride>
class BitboardTree {
 public:
  using Node = Board<Stride>;

  BitboardTree(const Position& root, const Evaluator<Stride>& evaluator, const StopCheck& stop)
      : evaluator_(evaluator),
        root_(to_board<Stride>(root)),
        stop_(stop),
        pacer_(stop, evaluator.traits().may_be_slow ? max_size : root.size()),
        alpha_beta_(evaluator, root, {.stop = stop}, true) {}

  [[nodiscard]] const Node& root() const { return root_; }

  void list_turns(const Node& node, std::vector<Move>& turns) const {
    Bits<Stride> moves = kernels().legal_moves(node);
    if (!moves.any() && kernels().legal_moves(node.passed()).any()) turns.push_back(Move::pass());
    while (moves.any()) turns.push_back(move_at<Stride>(moves.take_first()));
  }

  [[nodiscard]] Node child(const Node& node, Move turn) const {
    return turn.is_pass() ? node.passed() : kernels().play(node, Bits<Stride>::index_of(turn.square()));
  }

  Score evaluate(const Node& node, int ply) { return evaluator_.evaluate(node, ply); }

  /// The ordered search must be set up for each node, so it wins only on deep trees.
  Score minmax_value(const Node& node, int depth, int ply) {
    constexpr int deepest_for_alpha_beta = 6;
    constexpr std::size_t table_bytes = std::size_t{16} << 20;
    if (depth <= deepest_for_alpha_beta) return alpha_beta_.value_of(node, depth, ply);
    const Position position = kernels().shape().to_position(node, Side::black);
    return Deepening<Stride>(evaluator_.from_ply(ply), position, {.stop = stop_}, depth, table_bytes)
        .search(depth)
        .value;
  }

  void check_for_stop() { pacer_.advance(1); }

 private:
  [[nodiscard]] const Kernels<Stride>& kernels() const { return evaluator_.kernels(); }

  Evaluator<Stride> evaluator_;
  Node root_;
  StopCheck stop_;
  Pacer pacer_;
  AlphaBeta<Stride> alpha_beta_;
};

}  // namespace othorro
