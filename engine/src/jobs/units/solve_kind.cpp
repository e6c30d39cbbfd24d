// A solve as a job. A unit holds the bounds that a proof needs at some of its leaves, and its result those that hold.
#include <chrono>
#include <cmath>

#include "base/core/deadline.hpp"
#include "base/runtime/pacer.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/job_kind.hpp"

namespace othorro::jobs {
namespace {

std::vector<PositionBounds> read_bounds(JobLines& lines) {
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

/// Proves one bound that is wanted, or else finds the score: that tells the next split more than a bare "no".
SolveProgress try_to_prove(Engine& engine, const PositionBounds& wanted, const StopCheck& stop) {
  const int most = wanted.position.size() * wanted.position.size();
  const bool is_upper_alone = wanted.lower == -most && wanted.upper > -most;
  const bool is_lower_alone = wanted.upper == most && wanted.lower > -most;
  return engine.bound_score(wanted.position, is_upper_alone ? wanted.upper : -most - 1,
                            is_lower_alone ? wanted.lower : most + 1,
                            {.guess = is_upper_alone ? wanted.upper : wanted.lower, .stop = stop});
}

class SolveKind final : public JobKind {
 public:
  [[nodiscard]] std::string_view prefix() const override { return "othorro-solve-"; }

  [[nodiscard]] std::string plan_lines(const Plan& plan) const override { return field("at", plan.at); }

  Plan read_plan(JobLines& lines) const override {
    return {.at = lines.count("at", 1, max_solve_empties), .kind = Kind::solve};
  }

  /// It grows with each split.
  [[nodiscard]] int fewest_units(const Plan& /*plan*/) const override { return 0; }
  [[nodiscard]] int most_units(const Plan& /*plan*/) const override { return max_solve_units; }
  [[nodiscard]] std::vector<Path> other_files(const Path& folder) const override { return {outline_path(folder)}; }

  void read_unit(JobLines& lines, Unit& unit) const override { unit.to_prove = read_bounds(lines); }

  [[nodiscard]] std::string result_lines(const Result& result) const override {
    return field("nodes", result.nodes) + field("milliseconds", result.milliseconds) + bounds_lines(result.claims);
  }

  void read_result(JobLines& lines, Result& result) const override {
    result.nodes = lines.number("nodes", 0, any_count);
    result.milliseconds = lines.number("milliseconds", 0, any_count);
    result.claims = read_bounds(lines);
  }

  [[nodiscard]] Result longest_result(const Unit& unit) const override {
    Result longest{.part = unit.part, .claims = unit.to_prove, .nodes = any_count, .milliseconds = any_count};
    for (PositionBounds& bounds : longest.claims) bounds.lower = bounds.upper = -max_size * max_size;
    return longest;
  }

  Work work(Engine& engine, const Unit& unit, const WorkOptions& options) const override {
    const auto start = std::chrono::steady_clock::now();
    Work done{.result = {unit.part}, .counted = true};
    Result& result = done.result;
    for (const PositionBounds& wanted : unit.to_prove) {
      throw_if_stopped(options.stop);
      const SolveProgress proved = try_to_prove(engine, wanted, options.stop);
      result.claims.push_back({wanted.position, proved.lower, proved.upper});
      result.nodes += proved.nodes;
      if (options.on_progress) options.on_progress(double(result.claims.size()) / double(unit.to_prove.size()));
    }
    done.seconds = seconds_since(start);
    result.milliseconds = std::llround(1000 * done.seconds);
    return done;
  }
};

}  // namespace

const JobKind& solve_kind() {
  static const SolveKind kind;
  return kind;
}

}  // namespace othorro::jobs
