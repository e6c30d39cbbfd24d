// A search's tree as text, as JSON and for Graphviz.
#pragma once

#include <string>

#include "othorro/search_tree.hpp"
#include "report/json.hpp"
#include "report/phrases.hpp"

namespace othorro {
inline namespace report {

/// A line for each node, and one for each cutoff with its reason.
std::string tree_as_text(const Position& position, const SearchOptions& options, const SearchTree& tree, Paint paint);
Json tree_as_json(const SearchTree& tree);
/// From left to right, with the leaves of one node side by side, so that three plies fit on a slide.
std::string tree_as_dot(const Position& position, const SearchOptions& options, const SearchTree& tree);

}  // namespace report
}  // namespace othorro
