#include "othorro/perft_suite.hpp"

#include <sstream>
#include <string>

#include "base/core/printable.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro {

std::vector<ExpectedCount> parse_perft_fields(std::string_view fields) {
  std::vector<ExpectedCount> counts;
  std::istringstream text{std::string(fields)};
  for (std::string field; std::getline(text, field, ';');) {
    std::istringstream words(field);
    std::string label, number, extra;
    if (!(words >> label)) continue;
    words >> number >> extra;

    const auto refusal = [&](const std::string& why) { return Error("the field \"" + printable(field) + "\" " + why); };
    if ((label[0] != 'D' && label[0] != 'd') || number.empty() || !extra.empty()) {
      throw refusal("is not a depth and a count, as in ;D2 12");
    }
    const std::optional<int> depth = number_in<int>(label.substr(1), 0, max_depth);
    if (!depth) throw refusal("needs a depth from 0 to " + std::to_string(max_depth));
    const std::optional<std::uint64_t> leaves = number_in<std::uint64_t>(number);
    if (!leaves) throw refusal("needs a count of digits alone, within 64 bits");
    counts.push_back({*depth, *leaves});
  }
  return counts;
}

}  // namespace othorro
