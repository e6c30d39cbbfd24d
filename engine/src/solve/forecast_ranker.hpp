// Ranks the solver's moves on the classic board, by the learned evaluation. The kernels must have it as theirs.
//
// It forecasts the score, so it tells not only which move is better, but by how much each falls short of the target.
#pragma once

#include <cmath>

#include "solve/move_ranker.hpp"
#include "solve/shallow_search.hpp"

namespace othorro {

/// A child's value on the stack is its forecast, for the side that replies.
class ForecastRanker final : public MoveRanker<8> {
 public:
  explicit ForecastRanker(const Tools& tools)
      : kernels_(tools.kernels),
        searching_empties_(tools.tactics.searching_empties),
        search_(kernels_, {kernels_}, std::max(tools.empties, 1), tools.pacer) {}

  /// Each two discs of error cost one more search, so a guess is worth a deep look.
  int guess(const Board<8>& board) override {
    const int depth = std::clamp(kernels_.shape().empties(board) - 10, 1, Search::max_depth);
    const int value = search_.value(board, kernels_.legal_moves(board), depth);
    return 2 * static_cast<int>(std::lround(value / (2.0 * learned_per_disc)));  // Every score is even.
  }

  void rank(const Choice<8>& choice) override {
    constexpr int reply_cost = 10;  // A reply makes the proof larger, which is as bad as this much shortfall.
    Bits<8> moves = choice.moves;
    kernels_.expand(choice.board, moves, every_move, Detail::evaluation, choice.stack, choice.candidates.front().at);
    for (Candidate& child : choice.candidates) {
      child.rank = shortfall(choice, child) + reply_cost * choice.stack.moves[child.at].count();
    }
  }

  /// A ply more for every two empty squares keeps these searches a small part of the work.
  void look_ahead(const Choice<8>& choice) override {
    constexpr int rival_margin = 5 * learned_per_disc;  // A move that is further behind the best needs only a bound.
    const int depth = std::min(1 + (choice.question.empties - searching_empties_) / 2, Search::max_depth);
    int least = decided_value;
    for (const Candidate& child : choice.candidates) least = std::min(least, shortfall(choice, child));
    if (least > Judge::futility_margin + learned_per_disc) return;  // All will fail, in any order.

    const Nodes<8>& stack = choice.stack;
    int beta = decided_value;
    for (Candidate& child : choice.candidates) {
      if (child.rank == Candidate::hinted || shortfall(choice, child) > least + Judge::futility_margin) continue;
      const int value = search_.value(stack.board(child.at), stack.moves[child.at], depth, -decided_value, beta);
      beta = std::min(beta, value + rival_margin);
      // The two forecasts err in different ways, so a mix is better than either.
      const std::int64_t change = (value - stack.value[child.at]) * 3 / 4;
      stack.value[child.at] += change;
      child.rank += change;
    }
  }

  void set_outlooks(const Choice<8>& choice) const override {
    for (Candidate& child : choice.candidates) {
      const int short_by = shortfall(choice, child);
      child.reply_expected = short_by > 0;
      child.chance = 100 >> std::clamp(short_by / (3 * learned_per_disc), 0, 7);  // Three discs halve it.
    }
  }

 private:
  struct Judge {
    static constexpr int futility_margin = 8 * learned_per_disc;

    const Kernels<8>& kernels;

    [[nodiscard]] int evaluate_children(const Board<8>& board, Bits<8> moves, Detail /*detail*/, const Nodes<8>& stack,
                                        int first) const {
      return kernels.expand(board, moves, every_move, Detail::evaluation, stack, first);
    }

    [[nodiscard]] int value_of_stuck(const Board<8>& board, const Bits<8>& /*replies*/, const Nodes<8>& /*stack*/,
                                     int /*first*/) const {
      return kernels.evaluate(board);
    }
  };
  using Search = ShallowSearch<8, Judge>;

  /// By how much the reply looks to do better than it must to refute the move.
  static int shortfall(const Choice<8>& choice, const Candidate& child) {
    return static_cast<int>(choice.stack.value[child.at]) - learned_per_disc * (1 - choice.question.target);
  }

  const Kernels<8>& kernels_;
  int searching_empties_;
  Search search_;
};

}  // namespace othorro
