#include "jobs/units/format.hpp"

#include <algorithm>
#include <utility>

#include "jobs/units/sealed_text.hpp"
#include "othorro/notation.hpp"

namespace othorro::jobs {
namespace {

constexpr std::uint64_t version = 1;

/// `file` is "unit", "result" or "outline".
std::string first_word(Kind kind, std::string_view file) {
  return std::string(kind == Kind::solve ? "othorro-solve-" : "othorro-").append(file);
}

std::string header(std::string_view file, const Part& part) {
  const Plan& plan = part.job.plan;
  return field(first_word(plan.kind, file), version) + field("job", part.job.id) +
         (plan.kind == Kind::perft ? field("depth", plan.depth) : "") + field("at", plan.at) +
         field("units", plan.units) + field("unit", part.number);
}

/// A unit, a result or an outline, whose header has been read.
struct JobFile {
  JobFile(std::string_view file, std::string_view text)
      : kind(file == "outline" || text.starts_with(first_word(Kind::solve, "")) ? Kind::solve : Kind::perft),
        lines(first_word(kind, file), version, text) {
    part.job.id = lines.value("job");
    Plan& plan = part.job.plan;
    plan.kind = kind;
    if (kind == Kind::perft) plan.depth = lines.count("depth", 0, max_depth);
    plan.at = kind == Kind::perft ? lines.count("at", 0, plan.depth) : lines.count("at", 1, max_solve_empties);
    plan.units = lines.count("units", 1, max_units);
    // Each split of a solve may add units.
    part.number = lines.count("unit", file == "outline" ? 0 : 1, kind == Kind::perft ? plan.units : max_solve_units);
  }

  Kind kind;
  SealedLines lines;
  Part part;
};

std::string_view take_last_word(std::string_view& line) {
  const std::size_t space = std::min(line.rfind(' '), line.size());
  const std::string_view word = line.substr(std::min(space + 1, line.size()));
  line = line.substr(0, space);
  return word;
}

std::vector<WeightedPosition> read_weighted_positions(SealedLines& lines) {
  std::vector<WeightedPosition> found;
  for (lines.read_topology(); !lines.at_end();) {
    std::string_view line = lines.next();
    const std::uint64_t multiplicity = lines.to_number(take_last_word(line), 1, any_count);
    found.push_back({lines.to_position(line, "a board, a side and a multiplicity"), multiplicity});
  }
  return found;
}

std::vector<PositionBounds> read_bounds(SealedLines& lines) {
  std::vector<PositionBounds> found;
  for (lines.read_topology(); !lines.at_end();) {
    std::string_view line = lines.next();
    const std::string_view upper = take_last_word(line);
    const std::string_view lower = take_last_word(line);
    Position board = lines.to_position(line, "a board, a side and two bounds");
    const int most = board.size() * board.size();
    found.push_back({std::move(board), lines.to_score(lower, most), lines.to_score(upper, most)});
    if (found.back().lower > found.back().upper) lines.fail("the lower bound first");
  }
  return found;
}

/// The topology, and then a line for each position.
std::string bounds_lines(std::span<const PositionBounds> positions) {
  std::string text = topology_line(positions.empty() ? Topology::torus : positions.front().position.topology());
  for (const PositionBounds& bounds : positions) text += to_string(bounds) + '\n';
  return text;
}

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

std::string format_unit(const Part& part, Topology topology, std::string_view position_lines) {
  return sealed((header("unit", part) + topology_line(topology)).append(position_lines));
}

std::string format_unit(const Part& part, std::span<const PositionBounds> to_prove) {
  return sealed(header("unit", part) + bounds_lines(to_prove));
}

std::string format_result(const Result& result) {
  const std::string head = header("result", result.part);
  if (result.part.job.plan.kind == Kind::perft) return sealed(head + field("nodes", result.leaves));
  return sealed(head + field("nodes", result.nodes) + field("milliseconds", result.milliseconds) +
                bounds_lines(result.claims));
}

std::string format_outline(const Outline& outline) {
  std::string text = header("outline", outline.part) + field("guess", std::to_string(outline.guess)) +
                     topology_line(outline.root.topology()) + field("start", to_string(outline.root));
  for (const Position& step : outline.steps) text += to_string(step) + '\n';
  return sealed(text);
}

Unit parse_unit(std::string_view text) {
  JobFile file("unit", text);
  if (file.kind == Kind::solve) return {.part = file.part, .to_prove = read_bounds(file.lines)};
  return {.part = file.part, .positions = read_weighted_positions(file.lines)};
}

Result parse_result(std::string_view text) {
  JobFile file("result", text);
  Result result{file.part};
  if (file.kind == Kind::perft) {
    result.leaves = file.lines.number("nodes", 0, any_count);
  } else {
    result.nodes = file.lines.number("nodes", 0, any_count);
    result.milliseconds = file.lines.number("milliseconds", 0, any_count);
    result.claims = read_bounds(file.lines);
  }
  if (!file.lines.at_end()) file.lines.fail("the checksum after this line");
  return result;
}

Outline parse_outline(std::string_view text) {
  JobFile file("outline", text);
  SealedLines& lines = file.lines;
  const int guess = lines.to_score(lines.value("guess"), max_size * max_size);
  lines.read_topology();
  Outline outline{file.part, lines.to_position(lines.value("start"), "a board and a side"), guess};
  while (!lines.at_end()) outline.steps.push_back(lines.to_position(lines.next(), "a board and a side"));
  return outline;
}

Part parse_unit_part(std::string_view text) { return JobFile("unit", text).part; }
Part parse_outline_part(std::string_view text) { return JobFile("outline", text).part; }

}  // namespace othorro::jobs
