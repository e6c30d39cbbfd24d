// The text of a weighted evaluation: "mobility=2,material=1,frontier=-1".
#pragma once

#include <string>
#include <string_view>

#include "othorro/search.hpp"

namespace othorro {

/// A term that is left out weighs 0. Letter case, and spaces round a name or a weight, do not matter. An unknown or
/// repeated term, or a weight that is not a whole number within ±max_weight, is an Error that names it.
EvaluationWeights parse_weights(std::string_view text);

/// All three terms, in a form that reads back.
std::string to_string(const EvaluationWeights& weights);

}  // namespace othorro
