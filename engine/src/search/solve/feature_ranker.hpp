// Ranks the solver's moves on any board, by a weighted sum of a few features: replies, discs, corners and the like.
//
// A rank says which move is better, but not by how much. So a move's chance depends only on its index in the order.
#pragma once

#include "search/solve/move_ranker.hpp"
#include "search/solve/shallow_search.hpp"

namespace othorro {

template <int Stride>
class FeatureRanker final : public MoveRanker<Stride> {
 public:
  explicit FeatureRanker(const typename MoveRanker<Stride>::Tools& tools)
      : kernels_(tools.kernels),
        endgame_(tools.endgame),
        tactics_(tools.tactics),
        search_(kernels_, endgame_, tactics_.weights.back(),
                tools.empties >= tactics_.searching_empties ? tools.empties : 0, tools.pacer) {}

  Guess guess(const Board<Stride>& board) override {
    return {likely_score(kernels_.shape(), kernels_.shape().empties(board))};
  }

  void rank(const Choice<Stride>& choice) override {
    endgame_.rank(choice.stack, choice.candidates.front().at, static_cast<int>(choice.candidates.size()),
                  tactics_.weights_at(choice.question.empties));
    for (Candidate& child : choice.candidates) child.rank = choice.stack.value[child.at];
  }

  /// Two plies more for every three empty squares, since ranks compare only at depths of one parity.
  void look_ahead(const Choice<Stride>& choice) override {
    const int depth = std::min(2 + (choice.question.empties - tactics_.searching_empties) / 3 * 2, 10);
    for (Candidate& child : choice.candidates) {
      if (child.rank == Candidate::hinted) continue;
      const Board<Stride> after = choice.stack.board(child.at);
      child.rank += 2 * (rank_offset + search_.value(after, kernels_.legal_moves(after), depth));
    }
  }

  void set_outlooks(const Choice<Stride>& choice) const override {
    for (int place = 0; place < std::ssize(choice.candidates); ++place) {
      Candidate& child = choice.candidates[place];
      child.reply_expected = !still_expected(choice.question.expected, place);
      child.chance = place == 0 || !child.reply_expected ? 100 : 4;
    }
  }

 private:
  const Kernels<Stride>& kernels_;
  Endgame<Stride>& endgame_;
  const Tactics& tactics_;
  ShallowSearch<Stride> search_;
};

}  // namespace othorro
