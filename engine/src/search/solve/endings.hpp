// Hands positions to the batched endgame, and turns its yes or no into a bound on the score.
#pragma once

#include "base/runtime/pacer.hpp"
#include "bitboard/kernels.hpp"
#include "search/solve/score_table.hpp"

namespace othorro {

template <int Stride>
class Endings {
 public:
  /// It adds its nodes to `nodes`.
  Endings(const Shape<Stride>& shape, Endgame<Stride>& endgame, const EndgamePlan& plan, Pacer& pacer,
          std::uint64_t& nodes)
      : shape_(shape), endgame_(endgame), plan_(plan), pacer_(pacer), nodes_(nodes) {}

  /// Gives each board its bound. Endgame::reaches says which boards may go together.
  void settle(std::span<const Board<Stride>> boards, const TargetQuestion& question, int* bounds) {
    const auto settled = endgame_.reaches(boards, question.target, question.expected, plan_);
    nodes_ += settled.nodes;
    pacer_.advance(static_cast<int>(settled.nodes / 16));

    // A full board's score has the parity of the number of squares, which can tighten a bound by one. On a flat board
    // with an even number of squares, so has the score of a game that ends early.
    const bool has_parity =
        !settled.ended_early_near_target || (shape_.topology == Topology::flat && shape_.open_count % 2 == 0);
    const auto is_impossible = [&](int score) { return has_parity && (score + shape_.open_count) % 2 != 0; };
    const int lower = is_impossible(question.target) ? question.target + 1 : question.target;
    const int upper = is_impossible(question.target - 1) ? question.target - 2 : question.target - 1;
    for (std::size_t at = 0; at < boards.size(); ++at) bounds[at] = settled.reached[at] ? lower : upper;
  }

 private:
  const Shape<Stride>& shape_;
  Endgame<Stride>& endgame_;
  const EndgamePlan& plan_;
  Pacer& pacer_;
  std::uint64_t& nodes_;
};

}  // namespace othorro
