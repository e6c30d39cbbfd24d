// A comparison of the searches as text.
#pragma once

#include <string>

#include "report/results.hpp"

namespace othorro::cli {

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison);
/// One table of the comparisons of a position, with a row for each. There must be one.
std::string sweep_as_text(const Position& position, const std::vector<Comparison>& sweep);

}  // namespace othorro::cli
