// How verify shows a wrong answer.
#pragma once

#include <string>
#include <vector>

#include "othorro/verify.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// The position, the expected result and the wrong one side by side, then how to ask again.
std::string draw_mismatch(const Mismatch& mismatch);
Json mismatch_json(const Mismatch& mismatch);

std::string list_explanations(const std::vector<Explanation>& explanations);

}  // namespace othorro::cli
