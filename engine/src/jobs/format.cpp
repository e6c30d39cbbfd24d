#include "jobs/format.hpp"

#include <algorithm>

#include "jobs/sealed_text.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"

namespace othorro::jobs {
namespace {

constexpr std::uint64_t version = 1;

std::string header(std::string_view kind, const Part& part) {
  const Plan& plan = part.job.plan;
  return field(kind, version) + field("job", part.job.id) + field("depth", plan.depth) + field("at", plan.at) +
         field("units", plan.units) + field("unit", part.number);
}

Part read_part(SealedLines& lines) {
  Part part;
  Plan& plan = part.job.plan;
  part.job.id = lines.value("job");
  plan.depth = static_cast<int>(lines.number("depth", 0, max_depth));
  plan.at = static_cast<int>(lines.number("at", 0, plan.depth));
  plan.units = static_cast<int>(lines.number("units", 1, max_units));
  part.number = static_cast<int>(lines.number("unit", 1, plan.units));
  return part;
}

WeightedPosition read_position(SealedLines& lines, Topology topology) {
  const std::string_view line = lines.next();
  const std::string_view text = line.substr(0, line.rfind(' '));
  const std::uint64_t multiplicity = lines.to_number(line.substr(std::min(text.size() + 1, line.size())), 1, any_count);
  try {
    Position position = parse_position(text, topology).position;
    if (to_string(position) == text) return {std::move(position), multiplicity};
  } catch (const Error&) {
    // Its line number is that of `text`, not of the file.
  }
  lines.fail("a board, a side and a multiplicity");
}

}  // namespace

std::string position_line(const WeightedPosition& entry) {
  return field(to_string(entry.position), entry.multiplicity);
}

std::string format_unit(const Part& part, Topology topology, std::string_view position_lines) {
  std::string text = header("othorro-unit", part) + field("topology", topology == Topology::flat ? "flat" : "torus");
  return sealed(text.append(position_lines));
}

std::string format_result(const Result& result) {
  return sealed(header("othorro-result", result.part) + field("nodes", result.leaves));
}

Part parse_unit_part(std::string_view text) {
  SealedLines lines("othorro-unit", version, text);
  return read_part(lines);
}

Unit parse_unit(std::string_view text) {
  SealedLines lines("othorro-unit", version, text);
  Unit unit{read_part(lines), {}};
  const std::string_view topology = lines.value("topology");
  if (topology != "torus" && topology != "flat") lines.fail("'torus' or 'flat'");
  while (!lines.at_end()) {
    unit.positions.push_back(read_position(lines, topology == "flat" ? Topology::flat : Topology::torus));
  }
  return unit;
}

Result parse_result(std::string_view text) {
  SealedLines lines("othorro-result", version, text);
  Result result{read_part(lines)};
  result.leaves = lines.number("nodes", 0, any_count);
  if (!lines.at_end()) lines.fail("the checksum after this line");
  return result;
}

}  // namespace othorro::jobs
