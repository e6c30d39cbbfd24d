#include "search/evaluation/evaluator.hpp"

#include "bitboard/isa/dispatch.hpp"
#include "othorro/search.hpp"
#include "search/evaluation/callers.hpp"

namespace othorro {
namespace {

/// The batch size for a caller's evaluation: about the leaves two plies under an early 8x8 node. More would be pruned.
constexpr int boards_in_a_call = 64;

/// Ranks the finished games among some nodes above and below all others.
template <int Stride>
void add_win_bonuses(const Kernels<Stride>& kernels, const Nodes<Stride>& nodes, int count, Side mover) {
  for (int at = 0; at < count; ++at) {
    if (nodes.moves[at].any() || kernels.legal_moves(nodes.board(at).passed()).any()) continue;
    const int score = kernels.shape().final_score(nodes.board(at));
    const bool is_draw = score == 0 && kernels.shape().topology == Topology::flat;
    const bool wins = score > 0 || (score == 0 && mover == Side::black);
    nodes.value[at] = is_draw ? 0 : score + (wins ? win_bonus : -win_bonus);
  }
}

template <int Stride>
std::shared_ptr<const Kernels<Stride>> kernels_for(Isa isa, const Shape<Stride>& shape,
                                                   const AnyEvaluation& evaluation) {
  const auto* const weights = std::get_if<EvaluationWeights>(&evaluation);
  if (std::holds_alternative<UseLearned>(evaluation)) return make_kernels(isa, shape, *shape.model());
  return make_kernels(isa, shape, weights != nullptr ? *weights : EvaluationWeights{});
}

}  // namespace

template <int Stride>
Evaluator<Stride>::Evaluator(std::shared_ptr<const Kernels<Stride>> kernels, Side player)
    : kernels_(std::move(kernels)),
      first_mover_(player),
      traits_{.batch_size = kernels_->width(),
              .gathers_leaves = Stride > 8,  // With one word to a board, a vector costs less than sharing it out would.
              .is_sliced = kernels_->model() == nullptr,
              .may_be_slow = false} {}

template <int Stride>
Evaluator<Stride>::Evaluator(Isa isa, const Shape<Stride>& shape, Side player, const AnyEvaluation& evaluation,
                             bool play_to_win)
    : Evaluator(kernels_for(isa, shape, evaluation), player) {
  if (const auto* const of_one = std::get_if<Evaluation>(&evaluation)) {
    traits_ = {.batch_size = 1, .gathers_leaves = false, .is_sliced = false, .may_be_slow = true};
    leaf_detail_ = Detail::boards;
    rescore_ = FunctionOfOne<Stride>(*of_one, shape, player);
  } else if (const auto* const of_many = std::get_if<BatchEvaluation>(&evaluation)) {
    traits_ = {.batch_size = boards_in_a_call, .gathers_leaves = true, .is_sliced = false, .may_be_slow = true};
    leaf_detail_ = Detail::boards;
    rescore_ = FunctionOfMany<Stride>(*of_many, shape, player);
  } else if (play_to_win) {
    traits_.is_sliced = false;
    leaf_detail_ = Detail::evaluation;
    rescore_ = [&rules = *kernels_](const Nodes<Stride>& nodes, int count, Side mover, Score /*enough*/) {
      add_win_bonuses(rules, nodes, count, mover);
    };
  }
}

template <int Stride>
Score Evaluator<Stride>::evaluate(const Board<Stride>& board, int ply) {
  if (!rescore_) return kernels_->evaluate(board);
  std::array<Bits<Stride>, max_lanes<Stride>> mover{}, other{}, moves;
  std::array<std::int64_t, max_lanes<Stride>> value;
  const Nodes<Stride> node{mover.data(), other.data(), moves.data(), value.data(), max_lanes<Stride>};
  node.set_board(0, board);
  evaluate(node, 1, ply);
  return static_cast<Score>(value[0]);
}

template class Evaluator<8>;
template class Evaluator<16>;
template class Evaluator<32>;
template class Evaluator<64>;

}  // namespace othorro
