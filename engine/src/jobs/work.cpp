// Turns one unit into its result.
#include <chrono>
#include <cmath>
#include <system_error>

#include "jobs/folder.hpp"
#include "jobs/sealed_text.hpp"
#include "othorro/whole_file.hpp"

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

Work count_leaves(const Engine& engine, const Unit& unit, int depth, const PerftOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t leaves = unit.positions.empty() ? 0 : engine.perft(unit.positions, depth, options);
  return {{unit.part, leaves}, true, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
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

}  // namespace

Work work(const Engine& engine, const Path& unit, const WorkOptions& options) {
  const Unit loaded = load_unit(unit);
  const Path path = result_path(unit);
  remove_temporaries(path);
  if (const std::optional<Result> result = finished_result(unit, loaded.part)) return {*result};

  check_writable(path, format_result({loaded.part, any_count}).size());
  Work done = count_unit(engine, loaded, options);
  try {
    write_whole_file(path, format_result(done.result));
  } catch (const std::system_error& error) {
    done.write_failure = error.what();
  }
  return done;
}

}  // namespace othorro::jobs
