// How verify and perft --against show a wrong answer.
#pragma once

#include <string>
#include <vector>

#include "othorro/perft_checker.hpp"
#include "othorro/verify.hpp"
#include "report/json.hpp"

namespace othorro::cli {

/// The position, the expected result and the wrong one side by side, then how to ask again.
std::string draw_mismatch(const Mismatch& mismatch);

/// The moves that lead to the fault, its board, and how to ask again. `is_deepest` if its children were all asked.
/// Its `cause` is drawn too, if one was found.
std::string draw_fault(const PerftFault& fault, bool is_deepest, const std::optional<Mismatch>& cause);
Json fault_json(const PerftFault& fault);

std::string list_explanations(const std::vector<Explanation>& explanations);
/// A line for each.
std::string list_remarks(const std::vector<std::string>& remarks);

}  // namespace othorro::cli
