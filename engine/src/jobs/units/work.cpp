// Turns one unit into its result: the count of the leaves for a perft, and the bounds that hold for a solve.
#include <chrono>
#include <cmath>
#include <system_error>

#include "base/core/deadline.hpp"
#include "base/runtime/pacer.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/sealed_text.hpp"
#include "othorro/whole_file.hpp"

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

Work work_perft(const Engine& engine, const Unit& unit, const WorkOptions& options) {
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

/// Proves the wanted bound. If that is false it finds the exact score, which tells the next split more than "no".
SolveProgress try_to_prove(Engine& engine, const PositionBounds& wanted, const StopCheck& stop) {
  const int most = wanted.position.size() * wanted.position.size();
  const bool is_upper_alone = wanted.lower == -most && wanted.upper > -most;
  const bool is_lower_alone = wanted.upper == most && wanted.lower > -most;
  return engine.bound_score(wanted.position, is_upper_alone ? wanted.upper : -most - 1,
                            is_lower_alone ? wanted.lower : most + 1,
                            {.guess = is_upper_alone ? wanted.upper : wanted.lower, .stop = stop});
}

Work work_solve(Engine& engine, const Unit& unit, const WorkOptions& options) {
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

/// A result whose text is at least as long as the real one, for checking in advance that it can be written.
Result longest_result(const Unit& unit) {
  Result longest{
      .part = unit.part, .leaves = any_count, .claims = unit.to_prove, .nodes = any_count, .milliseconds = any_count};
  for (PositionBounds& bounds : longest.claims) bounds.lower = bounds.upper = -max_size * max_size;
  return longest;
}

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

}  // namespace

Work work(Engine& engine, const Path& unit, const WorkOptions& options) {
  const Unit loaded = load_unit(unit);
  const Path path = result_path(unit);
  remove_temporaries(path);
  if (const std::optional<Result> result = finished_result(unit, loaded.part)) return {*result};

  check_writable(path, format_result(longest_result(loaded)).size());
  const bool is_perft = loaded.part.job.plan.kind == Kind::perft;
  Work done = is_perft ? work_perft(engine, loaded, options) : work_solve(engine, loaded, options);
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
