// The one evaluation that a search's options name.
#pragma once

#include "othorro/search.hpp"

namespace othorro {

/// Options that name several, or one that does not suit the position, are an Error. A caller's function comes back
/// wrapped in a check of its values.
AnyEvaluation checked_evaluation(const SearchOptions& options, const Position& position);

/// For the reference, which takes one board at a time.
Evaluation one_at_a_time(BatchEvaluation evaluation);

}  // namespace othorro
