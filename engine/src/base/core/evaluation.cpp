#include "othorro/search.hpp"

namespace othorro {

bool is_classic(const Position& position) {
  return position.topology() == Topology::flat && position.size() == 8 && position.count(Cell::wall) == 0;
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
