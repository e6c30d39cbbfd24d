// A perft as a job. A unit holds weighted positions, and its result is the count of their leaves.
#include <chrono>
#include <cmath>

#include "base/core/deadline.hpp"
#include "jobs/units/job_kind.hpp"

namespace othorro::jobs {
namespace {

Work count_leaves(const Engine& engine, const Unit& unit, int depth, const PerftOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t leaves = unit.positions.empty() ? 0 : engine.perft(unit.positions, depth, options);
  return {{unit.part, leaves}, true, seconds_since(start)};
}

/// Counts deeper until that takes long enough to time, and supposes that the tree goes on growing as it last did. A
/// unit that is only a few plies deeper needs no estimate: its progress soon gives a better one.
std::optional<double> estimate_seconds(const Engine& engine, const Unit& unit, int depth, const StopCheck& stop) {
  constexpr double long_enough = 0.05;
  constexpr int few_plies = 4;
  double last_leaves = 0;
  for (int trial = 1; trial + few_plies <= depth; ++trial) {
    const Work done = count_leaves(engine, unit, trial, {stop});
    const auto leaves = static_cast<double>(done.result.leaves);
    if (leaves <= last_leaves) break;  // The games are ending.
    if (trial > 1 && done.seconds > long_enough) return done.seconds * std::pow(leaves / last_leaves, depth - trial);
    last_leaves = leaves;
  }
  return std::nullopt;
}

class PerftKind final : public JobKind {
 public:
  [[nodiscard]] std::string_view prefix() const override { return "othorro-"; }

  [[nodiscard]] std::string plan_lines(const Plan& plan) const override {
    return field("depth", plan.depth) + field("at", plan.at);
  }

  Plan read_plan(JobLines& lines) const override {
    const int depth = lines.count("depth", 0, max_depth);
    return {.depth = depth, .at = lines.count("at", 0, depth), .kind = Kind::perft};
  }

  [[nodiscard]] int fewest_units(const Plan& plan) const override { return plan.units; }
  [[nodiscard]] int most_units(const Plan& plan) const override { return plan.units; }
  [[nodiscard]] std::vector<Path> other_files(const Path& /*folder*/) const override { return {}; }

  void read_unit(JobLines& lines, Unit& unit) const override {
    for (lines.read_topology(); !lines.at_end();) {
      std::string_view line = lines.next();
      const std::uint64_t multiplicity = lines.to_number(take_last_word(line), 1, any_count);
      unit.positions.push_back({lines.to_position(line, "a board, a side and a multiplicity"), multiplicity});
    }
  }

  [[nodiscard]] std::string result_lines(const Result& result) const override { return field("nodes", result.leaves); }

  void read_result(JobLines& lines, Result& result) const override {
    result.leaves = lines.number("nodes", 0, any_count);
  }

  [[nodiscard]] Result longest_result(const Unit& unit) const override { return {unit.part, any_count}; }

  Work work(Engine& engine, const Unit& unit, const WorkOptions& options) const override {
    const int depth = unit.part.job.plan.depth - unit.part.job.plan.at;
    if (options.on_estimate) {
      if (const auto seconds = estimate_seconds(engine, unit, depth, options.stop)) options.on_estimate(*seconds);
    }
    Work done = count_leaves(
        engine, unit, depth,
        {.stop = options.stop, .on_progress = options.on_progress, .on_smaller_board = options.on_smaller_board});
    done.threads = engine.weighted_perft_threads(unit.positions, depth);
    return done;
  }
};

}  // namespace

const JobKind& perft_kind() {
  static const PerftKind kind;
  return kind;
}

}  // namespace othorro::jobs
