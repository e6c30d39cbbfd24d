// An annotated game as text and as JSON.
#pragma once

#include <string>
#include <vector>

#include "othorro/annotation.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// A line for each move, then what each side lost in all. `evaluation` is the one that the moves were judged by: a
/// weighted sum, or the learned one.
std::string annotation_as_text(const Game& game, const std::vector<AnnotatedMove>& moves,
                               const AnyEvaluation& evaluation);
Json annotation_as_json(const std::vector<AnnotatedMove>& moves, const AnyEvaluation& evaluation);

}  // namespace othorro::cli
