// Turns one unit into its result.
#include <chrono>
#include <cmath>
#include <system_error>

#include "core/deadline.hpp"
#include "jobs/file_lock.hpp"
#include "jobs/folder.hpp"
#include "jobs/sealed_text.hpp"
#include "othorro/whole_file.hpp"
#include "runtime/pacer.hpp"

namespace othorro::jobs {
namespace {

Unit load_unit(const Path& path) {
  try {
    return read_unit(path);
  } catch (const Error& error) {
    throw Error("cannot use " + path.string() + " as a unit: " + error.what());
  }
}

/// A result that is missing, damaged or foreign is worked out afresh.
std::optional<Result> finished_result(const Path& unit, const Part& part) {
  try {
    return read_result_of(unit, part);
  } catch (const Error&) {
    return std::nullopt;
  }
}

using Clock = std::chrono::steady_clock;

Work count_leaves(const Engine& engine, const Unit& unit, int depth, const PerftOptions& options) {
  const auto start = Clock::now();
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

Work count_unit(const Engine& engine, const Unit& unit, const WorkOptions& options) {
  const int depth = unit.part.job.plan.depth - unit.part.job.plan.at;
  if (options.on_estimate) {
    if (const auto seconds = estimate_seconds(engine, unit, depth, options.stop)) options.on_estimate(*seconds);
  }
  Work done = count_leaves(engine, unit, depth, {options.stop, options.on_progress});
  done.threads = engine.weighted_perft_threads(unit.positions, depth);
  return done;
}

/// Proves a hope of one bound, or else finds the score: that tells the next split more than a bare "no".
SolveProgress test_hope(Engine& engine, const Claim& hope, const StopCheck& stop) {
  const int most = hope.position.size() * hope.position.size();
  const bool is_upper_alone = hope.lower == -most && hope.upper > -most;
  const bool is_lower_alone = hope.upper == most && hope.lower > -most;
  return engine.bound_score(hope.position, is_upper_alone ? hope.upper : -most - 1,
                            is_lower_alone ? hope.lower : most + 1,
                            {.guess = is_upper_alone ? hope.upper : hope.lower, .stop = stop});
}

Work solve_unit(Engine& engine, const Unit& unit, const WorkOptions& options) {
  const auto start = Clock::now();
  Work done{.result = {unit.part}, .counted = true};
  Result& result = done.result;
  for (const Claim& hope : unit.hopes) {
    throw_if_stopped(options.stop);
    const SolveProgress proved = test_hope(engine, hope, options.stop);
    result.claims.push_back({hope.position, proved.lower, proved.upper});
    result.nodes += proved.nodes;
    if (options.on_progress) options.on_progress(double(result.claims.size()) / double(unit.hopes.size()));
  }
  done.seconds = seconds_since(start);
  result.milliseconds = std::llround(1000 * done.seconds);
  return done;
}

/// No result of the unit takes more.
std::size_t most_bytes(const Unit& unit) {
  Result longest{unit.part, any_count, unit.hopes, any_count, any_count};
  for (Claim& claim : longest.claims) claim.lower = claim.upper = -max_size * max_size;
  return format_result(longest).size();
}

}  // namespace

Work work(Engine& engine, const Path& unit, const WorkOptions& options) {
  const Unit loaded = load_unit(unit);
  const Path path = result_path(unit);
  remove_temporaries(path);
  if (const std::optional<Result> result = finished_result(unit, loaded.part)) return {*result};

  check_writable(path, most_bytes(loaded));
  const bool is_solve = loaded.part.job.plan.kind == Kind::solve;
  Work done = is_solve ? solve_unit(engine, loaded, options) : count_unit(engine, loaded, options);
  try {
    // Another run may have finished first, and a split may already rely on its bounds, which can be closer than ours.
    const FileLock lock(unit);
    if (!finished_result(unit, loaded.part)) write_whole_file(path, format_result(done.result));
  } catch (const std::system_error& error) {
    done.write_failure = error.what();
  }
  return done;
}

}  // namespace othorro::jobs
