// An annotated game as text and as JSON.
#pragma once

#include <string>

#include "othorro/annotation.hpp"
#include "othorro/records.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// The evaluation is the learned one or a weighted sum.
std::string annotation_as_text(const Game& game, const PlayerNames& players, const std::vector<AnnotatedMove>& moves,
                               const AnyEvaluation& evaluation);
Json annotation_as_json(const PlayerNames& players, const std::vector<AnnotatedMove>& moves,
                        const AnyEvaluation& evaluation);

}  // namespace othorro::cli
