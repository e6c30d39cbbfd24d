#include "search/evaluation/choice.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/core/range.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "search/evaluation/callers.hpp"

namespace othorro {
namespace {

bool is_too_large(int value) { return value < -max_evaluation || value > max_evaluation; }
void check_value(int value) { check_range("the evaluation", value, -max_evaluation, max_evaluation); }

EvaluationWeights checked_kind(const EvaluationWeights& weights) {
  check_range("the weight of mobility", weights.mobility, -max_weight, max_weight);
  check_range("the weight of material", weights.material, -max_weight, max_weight);
  check_range("the weight of frontier", weights.frontier, -max_weight, max_weight);
  return weights;
}

UseLearned checked_kind(UseLearned learned, const Position& position) {
  if (has_learned_evaluation(position)) return learned;
  const std::string size = std::to_string(position.size());
  const std::string shape =
      (position.topology() == Topology::torus ? "is a torus of " : "is a flat board of ") + size + "x" + size;
  throw Error("the learned evaluation is for tori from 5x5 up and the flat 8x8 board, with no walls, and this one " +
              (position.count(Cell::wall) > 0 ? "has walls" : shape));
}

Evaluation checked_kind(Evaluation function) {
  return [function = std::move(function)](Side player, const Position& position, Side to_move) {
    const int value = function(player, position, to_move);
    if (is_too_large(value)) check_value(value);
    return value;
  };
}

BatchEvaluation checked_kind(BatchEvaluation function) {
  return [function = std::move(function)](const Leaves& leaves, std::span<int> values) {
    function(leaves, values);
    if (std::count_if(values.begin(), values.end(), is_too_large) > 0)
      std::for_each(values.begin(), values.end(), check_value);
  };
}

}  // namespace

AnyEvaluation checked_evaluation(const SearchOptions& options, const Position& position) {
  const std::array given{options.learned, options.weights.has_value(), bool(options.evaluation),
                         bool(options.batch_evaluation)};
  if (std::count(given.begin(), given.end(), true) > 1) {
    throw Error("a search takes one evaluation or another, not both: a function, weights or the learned one");
  }
  if (options.learned) return checked_kind(UseLearned{}, position);
  if (options.evaluation) return checked_kind(options.evaluation);
  if (options.batch_evaluation) return checked_kind(options.batch_evaluation);
  return checked_kind(options.weights.value_or(EvaluationWeights{}));
}

Evaluation one_at_a_time(BatchEvaluation evaluation) {
  return [evaluation = std::move(evaluation)](Side player, const Position& position, Side to_move) {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
      const Board<Stride> board = to_board<Stride>(position);
      int value = 0;
      evaluation(FunctionOfMany<Stride>::leaves_of(shape, player, to_move, &board.mover, &board.other, 1), {&value, 1});
      return value;
    });
  };
}

}  // namespace othorro
