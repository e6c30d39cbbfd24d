// The results of the searches, the solver and matches, as JSON. The docs of each command list its keys.
#pragma once

#include <vector>

#include "othorro/match.hpp"
#include "report/json.hpp"

namespace othorro {
inline namespace report {

/// "play", "pass" or "over".
std::string status_name(Status status);

/// The keys that say what a result is for: `position`, which is its number in its file, `size` and `topology`.
Json place_as_json(int number, const Position& position);
/// Those, and `board` and `side`.
Json position_as_json(int number, const Position& position);

/// An object from each move to its value.
Json values_as_json(const std::vector<MoveValue>& values);
/// Neither has the values of all the moves.
Json search_as_json(const SearchResult& result);
Json selective_as_json(const SelectiveResult& result);
Json solution_as_json(const Solution& solution);

Json match_as_json(const MatchReport& played);

}  // namespace report
}  // namespace othorro
