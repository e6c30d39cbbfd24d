// A flag's list of numbers and ranges, such as "2-12,33".
#pragma once

#include <string_view>
#include <vector>

namespace othorro::cli {

/// The numbers in the order given, each from `low` to `high`. An Error calls one "a `noun` in `flag`".
std::vector<int> parse_ranges(std::string_view flag, std::string_view noun, std::string_view text, int low, int high);

}  // namespace othorro::cli
