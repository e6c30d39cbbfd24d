// The text of an evaluation: a weighted sum such as "mobility=2,material=1,frontier=-1", or "learned".
#pragma once

#include <string>
#include <string_view>

#include "othorro/search.hpp"

namespace othorro {

/// A term that is left out weighs 0. Letter case, and spaces round a name or a weight, do not matter. An unknown or
/// repeated term, or a weight that is not a whole number within ±max_weight, is an Error that names it.
EvaluationWeights parse_weights(std::string_view text);

/// Sets `options.learned` if the text is "learned", and otherwise `options.weights`, as parse_weights reads them.
void parse_evaluation(std::string_view text, SearchOptions& options);

/// All three terms, in a form that reads back.
std::string to_string(const EvaluationWeights& weights);

}  // namespace othorro
