// Between the members of SearchOptions that name an evaluation, and one value.
#include "othorro/error.hpp"
#include "othorro/search.hpp"

namespace othorro {

bool is_classic(const Position& position) {
  return position.topology() == Topology::flat && position.size() == 8 && position.count(Cell::wall) == 0;
}

AnyEvaluation evaluation_of(const SearchOptions& options) {
  const bool has_function = options.evaluation || options.batch_evaluation;
  if (options.learned && (has_function || options.weights)) {
    throw Error("a search takes the learned evaluation or another, not both");
  }
  if (has_function && options.weights) throw Error("a search takes an evaluation or weights, not both");
  if (options.evaluation && options.batch_evaluation) {
    throw Error("a search takes a function of one board or a function of many, not both");
  }
  if (options.learned) return UseLearned{};
  if (options.evaluation) return options.evaluation;
  if (options.batch_evaluation) return options.batch_evaluation;
  return options.weights.value_or(EvaluationWeights{});
}

void set_evaluation(SearchOptions& options, const AnyEvaluation& evaluation) {
  const auto* const weights = std::get_if<EvaluationWeights>(&evaluation);
  const auto* const of_one = std::get_if<Evaluation>(&evaluation);
  const auto* const of_many = std::get_if<BatchEvaluation>(&evaluation);
  options.weights = weights != nullptr ? std::optional(*weights) : std::nullopt;
  options.learned = std::holds_alternative<UseLearned>(evaluation);
  options.evaluation = of_one != nullptr ? *of_one : nullptr;
  options.batch_evaluation = of_many != nullptr ? *of_many : nullptr;
}

}  // namespace othorro
