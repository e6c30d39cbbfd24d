#include "jobs/units/job_lines.hpp"

#include <algorithm>
#include <optional>

#include "othorro/error.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/reader.hpp"

namespace othorro::jobs {

void JobLines::read_topology() {
  const std::string_view word = value("topology");
  if (word != "torus" && word != "flat") fail("'torus' or 'flat'");
  topology_ = word == "flat" ? Topology::flat : Topology::torus;
}

int JobLines::to_score(std::string_view text, int most) const {
  if (const std::optional<int> score = number_in(text, -most, most)) return *score;
  fail("a score from " + std::to_string(-most) + " to " + std::to_string(most));
}

Position JobLines::to_position(std::string_view text, const std::string& expected) const {
  try {
    Position position = parse_position(text, topology_).position;
    if (othorro::to_string(position) == text) return position;
  } catch (const Error&) {
    // Its line number is that of `text`, not of the file.
  }
  fail(expected);
}

std::string_view take_last_word(std::string_view& line) {
  const std::size_t space = std::min(line.rfind(' '), line.size());
  const std::string_view word = line.substr(std::min(space + 1, line.size()));
  line = line.substr(0, space);
  return word;
}

}  // namespace othorro::jobs
