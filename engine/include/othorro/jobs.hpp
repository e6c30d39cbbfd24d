// Splits long work into a job: a folder of unit files, each of which any machine can turn into a result file.
//
//   split_perft -> 1.unit 2.unit ... -> work, on each -> 1.result 2.result ... -> collect -> total_leaves
//
// solve_job.hpp has the same for a solve. docs/cluster.md gives the files' format. A file that cannot be written is a
// std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro::jobs {

using Path = std::filesystem::path;

inline constexpr int max_units = 100'000;

enum class Kind : std::uint8_t { perft, solve };

/// How the work is cut up.
struct Plan {
  /// The depth of the whole count. Only a perft uses it.
  int depth = 0;
  /// How many plies after the start the units' positions lie. For a solve, passes are not counted.
  int at = 0;
  /// The number of units. A solve may need more, and each later split adds up to this many.
  int units = 1;
  Kind kind = Kind::perft;

  friend bool operator==(const Plan&, const Plan&) = default;
};

struct Job {
  /// A checksum of the start position, the plan and, for a perft, every position in the units.
  std::string id;
  Plan plan;

  friend bool operator==(const Job&, const Job&) = default;
};

/// Which part of which job a file is about.
struct Part {
  Job job;
  /// The unit's number, counted from 1.
  int number = 0;

  friend bool operator==(const Part&, const Part&) = default;
};

/// lower <= score <= upper, for the side to move.
struct PositionBounds {
  Position position;
  int lower = 0;
  int upper = 0;

  friend bool operator==(const PositionBounds&, const PositionBounds&) = default;
};

struct Result {
  Part part;
  /// The unit's count, if the job is a perft.
  std::uint64_t leaves = 0;
  /// If the job is a solve: the bounds that the unit proved, and what that cost.
  std::vector<PositionBounds> claims{};
  std::uint64_t nodes = 0;
  std::uint64_t milliseconds = 0;
};

/// Where the result of a unit belongs.
Path result_path(const Path& unit);
/// The text of the result's file.
std::string format_result(const Result& result);

struct Split {
  Job job;
  /// The distinct positions in all the units.
  std::uint64_t positions = 0;
};

/// Writes the units of a perft. The same split again restores lost units and keeps the results; a folder that holds
/// another job is an Error.
Split split_perft(const Engine& engine, const Position& root, const Plan& plan, const Path& folder,
                  const StopCheck& stop = {});

struct WorkOptions {
  StopCheck stop{};
  /// Called with the fraction of the work that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
  /// Called before a long count starts, with a rough estimate of its seconds. Making the estimate takes a moment.
  std::function<void(double)> on_estimate{};
  /// As in PerftOptions.
  std::function<void(int)> on_smaller_board{};
};

struct Work {
  Result result;
  /// False if a good result was there already.
  bool counted = false;
  double seconds = 0;
  /// Why the result is not on the disk; empty if it is.
  std::string write_failure{};
  /// The number of threads that a perft used.
  int threads = 1;
};

/// Computes one unit and writes its result. It needs no file but the unit, and checks that it can write the result
/// before it starts. If the write fails even so, the result is still returned.
Work work(Engine& engine, const Path& unit, const WorkOptions& options = {});

/// A unit without a good result.
struct Pending {
  Path unit;
  /// Such as "its result is missing".
  std::string reason;
  /// Whether the unit's own file is missing, damaged or replaced by another, so that the split must be run again first.
  bool unit_is_lost = false;
};

/// What a job's folder holds.
struct Collection {
  Job job;
  Path folder;
  /// The valid results, in the order of their units.
  std::vector<Result> results{};
  std::vector<Pending> pending{};
  /// Files that must be moved away: those of other jobs, and any that would make a needed split refuse the folder.
  std::vector<Path> foreign{};

  [[nodiscard]] bool complete() const { return pending.empty() && foreign.empty(); }
};

/// Reads a job's folder. If it mixes jobs, the one with the most units is read; a folder with no job is an Error. If
/// the job is complete, the temporary files of killed runs are deleted.
Collection collect(const Path& folder);

/// The count of a complete perft. Any other job is an Error.
std::uint64_t total_leaves(const Collection& collection);

}  // namespace othorro::jobs
