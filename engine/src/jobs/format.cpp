#include "jobs/format.hpp"

#include <algorithm>
#include <optional>

#include "jobs/sealed_text.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/reader.hpp"

namespace othorro::jobs {
namespace {

constexpr std::uint64_t version = 1;
constexpr std::string_view solve_prefix = "othorro-solve-";
constexpr int greatest_score = max_size * max_size;

/// `file` is "unit", "result" or "outline".
std::string first_word(Kind kind, std::string_view file) {
  return std::string(kind == Kind::solve ? solve_prefix : "othorro-").append(file);
}

std::string header(std::string_view file, const Part& part) {
  const Plan& plan = part.job.plan;
  return field(first_word(plan.kind, file), version) + field("job", part.job.id) +
         (plan.kind == Kind::perft ? field("depth", plan.depth) : "") + field("at", plan.at) +
         field("units", plan.units) + field("unit", part.number);
}

std::string claim_lines(std::span<const Claim> claims) {
  std::string text = topology_line(claims.empty() ? Topology::torus : claims.front().position.topology());
  for (const Claim& claim : claims) text += to_string(claim) + '\n';
  return text;
}

/// Takes the last word off a line.
std::string_view take_last(std::string_view& line) {
  const std::size_t space = std::min(line.rfind(' '), line.size());
  const std::string_view word = line.substr(std::min(space + 1, line.size()));
  line = line.substr(0, space);
  return word;
}

/// Reads any of a job's files, from the top.
class JobFile {
 public:
  JobFile(std::string_view file, std::string_view text)
      : kind_(file == "outline" || text.starts_with(solve_prefix) ? Kind::solve : Kind::perft),
        lines_(first_word(kind_, file), version, text) {
    const bool is_perft = kind_ == Kind::perft;
    Plan& plan = part_.job.plan;
    plan.kind = kind_;
    part_.job.id = lines_.value("job");
    if (is_perft) plan.depth = count("depth", 0, max_depth);
    plan.at = is_perft ? count("at", 0, plan.depth) : count("at", 1, max_solve_empties);
    plan.units = count("units", 1, max_units);
    part_.number = count("unit", file == "outline" ? 0 : 1, is_perft ? plan.units : max_solve_units);
  }

  [[nodiscard]] const Part& part() const { return part_; }

  Unit unit() {
    Unit unit{part_};
    if (kind_ == Kind::solve) {
      unit.hopes = claims();
    } else {
      for (read_topology(); !lines_.at_end();) unit.positions.push_back(weighted_position());
    }
    return unit;
  }

  Result result() {
    Result result{part_};
    (kind_ == Kind::solve ? result.nodes : result.leaves) = lines_.number("nodes", 0, any_count);
    if (kind_ == Kind::solve) {
      result.milliseconds = lines_.number("milliseconds", 0, any_count);
      result.claims = claims();
    }
    if (!lines_.at_end()) lines_.fail("the checksum after this line");
    return result;
  }

  Outline outline() {
    const int guess = score(lines_.value("guess"), greatest_score);
    read_topology();
    Outline outline{part_, position(lines_.value("start"), "a board and a side"), guess};
    while (!lines_.at_end()) outline.steps.push_back(position(lines_.next(), "a board and a side"));
    return outline;
  }

 private:
  int count(std::string_view key, int low, int high) { return static_cast<int>(lines_.number(key, low, high)); }

  void read_topology() {
    const std::string_view word = lines_.value("topology");
    if (word != "torus" && word != "flat") lines_.fail("'torus' or 'flat'");
    topology_ = word == "flat" ? Topology::flat : Topology::torus;
  }

  [[nodiscard]] int score(std::string_view text, int most) const {
    if (const std::optional<int> value = number_in(text, -most, most)) return *value;
    lines_.fail("a score from " + std::to_string(-most) + " to " + std::to_string(most));
  }

  [[nodiscard]] Position position(std::string_view text, const std::string& expected) const {
    try {
      Position position = parse_position(text, topology_).position;
      if (to_string(position) == text) return position;
    } catch (const Error&) {
      // Its line number is that of `text`, not of the file.
    }
    lines_.fail(expected);
  }

  WeightedPosition weighted_position() {
    std::string_view line = lines_.next();
    const std::uint64_t multiplicity = lines_.to_number(take_last(line), 1, any_count);
    return {position(line, "a board, a side and a multiplicity"), multiplicity};
  }

  std::vector<Claim> claims() {
    std::vector<Claim> found;
    for (read_topology(); !lines_.at_end();) {
      std::string_view line = lines_.next();
      const std::string_view upper = take_last(line);
      const std::string_view lower = take_last(line);
      Position board = position(line, "a board, a side and two bounds");
      const int most = board.size() * board.size();
      found.push_back({std::move(board), score(lower, most), score(upper, most)});
      if (found.back().lower > found.back().upper) lines_.fail("the lower bound first");
    }
    return found;
  }

  Kind kind_;
  SealedLines lines_;
  Part part_;
  Topology topology_ = Topology::torus;
};

}  // namespace

std::string position_line(const WeightedPosition& entry) {
  return field(to_string(entry.position), entry.multiplicity);
}

std::string to_string(const Claim& claim) {
  return to_string(claim.position) + ' ' + std::to_string(claim.lower) + ' ' + std::to_string(claim.upper);
}

std::string topology_line(Topology topology) {
  return field("topology", topology == Topology::flat ? "flat" : "torus");
}

std::string format_unit(const Part& part, Topology topology, std::string_view position_lines) {
  return sealed((header("unit", part) + topology_line(topology)).append(position_lines));
}

std::string format_unit(const Part& part, std::span<const Claim> hopes) {
  return sealed(header("unit", part) + claim_lines(hopes));
}

std::string format_result(const Result& result) {
  const std::string top = header("result", result.part);
  if (result.part.job.plan.kind == Kind::perft) return sealed(top + field("nodes", result.leaves));
  return sealed(top + field("nodes", result.nodes) + field("milliseconds", result.milliseconds) +
                claim_lines(result.claims));
}

std::string format_outline(const Outline& outline) {
  std::string text = header("outline", outline.part) + field("guess", std::to_string(outline.guess)) +
                     topology_line(outline.root.topology()) + field("start", to_string(outline.root));
  for (const Position& step : outline.steps) text += to_string(step) + '\n';
  return sealed(text);
}

Unit parse_unit(std::string_view text) { return JobFile("unit", text).unit(); }
Result parse_result(std::string_view text) { return JobFile("result", text).result(); }
Outline parse_outline(std::string_view text) { return JobFile("outline", text).outline(); }
Part parse_unit_part(std::string_view text) { return JobFile("unit", text).part(); }
Part parse_outline_part(std::string_view text) { return JobFile("outline", text).part(); }

}  // namespace othorro::jobs
