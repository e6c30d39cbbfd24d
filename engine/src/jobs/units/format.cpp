#include "jobs/units/format.hpp"

#include "jobs/units/job_kind.hpp"
#include "othorro/notation.hpp"

namespace othorro::jobs {
namespace {

constexpr std::uint64_t version = 1;

/// `file` is "unit", "result" or "outline".
std::string first_word(const JobKind& kind, std::string_view file) { return std::string(kind.prefix()).append(file); }

std::string header(std::string_view file, const Part& part) {
  const JobKind& kind = kind_of(part.job);
  return field(first_word(kind, file), version) + field("job", part.job.id) + kind.plan_lines(part.job.plan) +
         field("units", part.job.plan.units) + field("unit", part.number);
}

/// Any of a job's files, read as far as the end of its header.
struct JobFile {
  JobFile(std::string_view file, std::string_view text)
      : kind(file == "outline" || text.starts_with(solve_kind().prefix()) ? solve_kind() : perft_kind()),
        lines(first_word(kind, file), version, text) {
    part.job.id = lines.value("job");
    part.job.plan = kind.read_plan(lines);
    part.job.plan.units = lines.count("units", 1, max_units);
    part.number = lines.count("unit", file == "outline" ? 0 : 1, kind.most_units(part.job.plan));
  }

  const JobKind& kind;
  JobLines lines;
  Part part;
};

}  // namespace

std::string position_line(const WeightedPosition& entry) {
  return field(to_string(entry.position), entry.multiplicity);
}

std::string to_string(const PositionBounds& claim) {
  return to_string(claim.position) + ' ' + std::to_string(claim.lower) + ' ' + std::to_string(claim.upper);
}

std::string topology_line(Topology topology) {
  return field("topology", topology == Topology::flat ? "flat" : "torus");
}

std::string bounds_lines(std::span<const PositionBounds> positions) {
  std::string text = topology_line(positions.empty() ? Topology::torus : positions.front().position.topology());
  for (const PositionBounds& bounds : positions) text += to_string(bounds) + '\n';
  return text;
}

std::string format_unit(const Part& part, Topology topology, std::string_view position_lines) {
  return sealed((header("unit", part) + topology_line(topology)).append(position_lines));
}

std::string format_unit(const Part& part, std::span<const PositionBounds> to_prove) {
  return sealed(header("unit", part) + bounds_lines(to_prove));
}

std::string format_result(const Result& result) {
  return sealed(header("result", result.part) + kind_of(result.part.job).result_lines(result));
}

std::string format_outline(const Outline& outline) {
  std::string text = header("outline", outline.part) + field("guess", std::to_string(outline.guess)) +
                     topology_line(outline.root.topology()) + field("start", to_string(outline.root));
  for (const Position& step : outline.steps) text += to_string(step) + '\n';
  return sealed(text);
}

Unit parse_unit(std::string_view text) {
  JobFile file("unit", text);
  Unit unit{file.part};
  file.kind.read_unit(file.lines, unit);
  return unit;
}

Result parse_result(std::string_view text) {
  JobFile file("result", text);
  Result result{file.part};
  file.kind.read_result(file.lines, result);
  if (!file.lines.at_end()) file.lines.fail("the checksum after this line");
  return result;
}

Outline parse_outline(std::string_view text) {
  JobFile file("outline", text);
  JobLines& lines = file.lines;
  const int guess = lines.to_score(lines.value("guess"), max_size * max_size);
  lines.read_topology();
  Outline outline{file.part, lines.to_position(lines.value("start"), "a board and a side"), guess};
  while (!lines.at_end()) outline.steps.push_back(lines.to_position(lines.next(), "a board and a side"));
  return outline;
}

Part parse_unit_part(std::string_view text) { return JobFile("unit", text).part; }
Part parse_outline_part(std::string_view text) { return JobFile("outline", text).part; }

}  // namespace othorro::jobs
