#include "flags/ranges.hpp"

#include <fmt/format.h>

#include "flags/command.hpp"
#include "othorro/error.hpp"

namespace othorro::cli {

std::vector<int> parse_ranges(std::string_view flag, std::string_view noun, std::string_view text, int low, int high) {
  const std::string name = fmt::format("a {} in {} '{:.40}'", noun, flag, text);
  const auto end_of = [&](std::string_view digits) { return static_cast<int>(parse_number(name, digits, low, high)); };
  std::vector<int> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view range = text.substr(start, text.find(',', start) - start);
    const std::size_t dash = range.find('-');
    const int first = end_of(range.substr(0, dash));
    const int last = dash == std::string_view::npos ? first : end_of(range.substr(dash + 1));
    if (last < first) throw Error(fmt::format("the range {}-{} in {} runs backwards", first, last, flag));
    for (int next = first; next <= last; ++next) numbers.push_back(next);
    start += range.size() + 1;
  }
  return numbers;
}

}  // namespace othorro::cli
