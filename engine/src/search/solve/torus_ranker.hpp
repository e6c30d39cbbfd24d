// Ranks the solver's moves on a torus, by its model.
//
// A move's shortfall is how far its forecast falls short of the target, in standard errors of the model. The best move
// to try is sure enough to reach the target, and leaves few replies to refute. So a rank is
//
//   100 ln(replies + 1/2)  +  10 shortfall  +  60 more for each standard error by which it is not 2 clear
#pragma once

#include <cmath>

#include "search/selective/selective_search.hpp"
#include "search/solve/move_ranker.hpp"

namespace othorro {

/// A child's value on the stack is its forecast, for the side that replies.
template <int Stride>
class TorusRanker final : public MoveRanker<Stride> {
 public:
  explicit TorusRanker(const typename MoveRanker<Stride>::Tools& tools)
      : kernels_(tools.kernels),
        search_({kernels_, no_pruning_, tools.endgame, tools.tactics.endgame, no_table_, tools.pacer, tools.nodes}) {
    constexpr int late = 10;  // The error hardly changes with more empty squares.
    const double error = std::ldexp(kernels_.model()->stages[late].spread * std::sqrt(late), -torus::fraction_bits);
    error_ = std::max(static_cast<int>(error), learned_per_disc / 2);
  }

  /// A search to a few plies above the batches costs far less than the proof that a wrong guess would waste.
  Guess guess(const Board<Stride>& board) override {
    const auto node = search_.node_of(board);
    const int depth = std::clamp((search_.empties_of(node) - 8) / 2 * 2, 0, Stride == 8 ? 6 : 4);
    const double discs = static_cast<double>(search_.value(node, depth)) / learned_per_disc;
    const int parity = kernels_.shape().open_count % 2;  // That of a full board's score.
    return {2 * static_cast<int>(std::lround((discs - parity) / 2)) + parity};
  }

  void rank(const Choice<Stride>& choice) override {
    if (choice.question.is_hopeless) {
      for (const Candidate& child : choice.candidates) choice.stack.value[child.at] = level_of(choice) + 8 * error_;
      return;
    }
    const int count = static_cast<int>(choice.candidates.size());
    kernels_.describe(choice.stack.from(choice.candidates.front().at), count, Detail::evaluation);
    for (Candidate& child : choice.candidates) set_rank(choice, child);
  }

  /// Searches two more plies, unless the first move is sure to succeed or every move is sure to fail.
  void look_ahead(const Choice<Stride>& choice) override {
    const Candidate& first = choice.candidates.front();
    if (first.rank == Candidate::hinted || std::abs(shortfall(choice, first)) > 2 * error_) return;
    for (Candidate& child : choice.candidates) {
      std::int64_t& forecast = choice.stack.value[child.at];
      const int value =
          search_.value({choice.stack.board(child.at), choice.stack.moves[child.at], static_cast<int>(forecast)}, 2);
      forecast += (value - forecast) * 3 / 4;  // The search and the forecast err differently, so a mix beats either.
      set_rank(choice, child);
    }
  }

  void set_outlooks(const Choice<Stride>& choice) const override {
    for (Candidate& child : choice.candidates) {
      const int short_by = shortfall(choice, child);
      child.reply_expected = short_by > 0;
      child.reply_is_hopeless = short_by < -3 * error_ && choice.question.empties <= max_wave_empties<Stride>;
      child.chance = 100 >> std::clamp((halvings * short_by + error_) / error_, 0, 7);
    }
  }

 private:
  /// How often a move's chance halves with each standard error. Wider vectors need more lines at once to fill them.
  static constexpr int halvings = Stride == 8 ? 3 : 6;

  /// The reply's forecast that lies half way between the scores that miss the target and those that reach it.
  [[nodiscard]] int level_of(const Choice<Stride>& choice) const {
    const int target = choice.question.target;
    return learned_per_disc * (1 - target - ((target + kernels_.shape().open_count) & 1));
  }
  [[nodiscard]] int shortfall(const Choice<Stride>& choice, const Candidate& child) const {
    return static_cast<int>(choice.stack.value[child.at]) - level_of(choice);
  }

  void set_rank(const Choice<Stride>& choice, Candidate& child) const {
    const int short_by = shortfall(choice, child);
    child.rank = proof_size_rank(choice.stack.moves[child.at].count()) +
                 (10 * short_by + 60 * std::max(0, short_by + 2 * error_)) / error_;
  }

  const Kernels<Stride>& kernels_;
  int error_ = 0;  ///< The standard error of a forecast.
  ProbCut no_pruning_;
  SelectiveTable<Stride> no_table_{0};
  SelectiveSearch<Stride> search_;
};

}  // namespace othorro
