// Comparisons of the searches, as tables for people.
#pragma once

#include <string>
#include <vector>

#include "report/comparisons.hpp"

namespace othorro::cli {

/// Of one position: a row for each search, and what each idea gains.
std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison);

/// The heading of the summary of a set of that many positions, of which the setting has one.
std::string summary_heading(const ComparisonSetting& setting, std::size_t positions);
/// The rows of that summary for one depth. `by_order` has the whole set's comparisons in each order.
std::string summary_as_text(const std::vector<std::vector<Comparison>>& by_order);

}  // namespace othorro::cli
