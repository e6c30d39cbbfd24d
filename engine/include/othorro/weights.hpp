// The text of an evaluation: a weighted sum such as "mobility=2,material=1,frontier=-1", or "learned".
#pragma once

#include <string>
#include <string_view>

#include "othorro/evaluation.hpp"

namespace othorro {

/// A term that is left out weighs 0. Letter case, and spaces round a name or a weight, do not matter. An unknown or
/// repeated term, or a weight that is not a whole number within ±max_weight, is an Error that names it.
EvaluationWeights parse_weights(std::string_view text);

/// Reads "learned", or else a weighted sum as parse_weights does.
AnyEvaluation parse_evaluation(std::string_view text);

/// All three terms, in a form that reads back.
std::string to_string(const EvaluationWeights& weights);

}  // namespace othorro
