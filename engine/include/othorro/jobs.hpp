// Long work as a job: a folder of units, each of which any machine turns into a result beside it.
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
  /// Of a perft.
  int depth = 0;
  /// The ply at which the units' positions stand. A solve counts no passes.
  int at = 0;
  /// A solve may need more, and adds up to this many at a time.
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
  /// From 1.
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
  /// Of a perft.
  std::uint64_t leaves = 0;
  /// Of a solve: what it proved, and what that cost.
  std::vector<PositionBounds> claims{};
  std::uint64_t nodes = 0;
  std::uint64_t milliseconds = 0;
};

/// Where the result of a unit belongs.
Path result_path(const Path& unit);
/// The text of its file.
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
  /// Told the share that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
  /// Told roughly how many seconds a long count will take, before it starts. Finding out takes a moment.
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
  /// How many a count used.
  int threads = 1;
};

/// Works one unit out, and writes its result. It needs no other file, and makes sure that it can write before it
/// starts. If the write fails even so, the result is still returned.
Work work(Engine& engine, const Path& unit, const WorkOptions& options = {});

/// A unit without a good result.
struct Pending {
  Path unit;
  /// Such as "its result is missing".
  std::string reason;
  /// The unit too is missing, damaged or another one, so that the split must be repeated first.
  bool unit_is_lost = false;
};

/// What a job's folder holds.
struct Collection {
  Job job;
  Path folder;
  /// The good ones, by number.
  std::vector<Result> results{};
  std::vector<Pending> pending{};
  /// Files that are not this job's and must be moved away: strays, and any that would make a needed split refuse.
  std::vector<Path> foreign{};

  [[nodiscard]] bool complete() const { return pending.empty() && foreign.empty(); }
};

/// Reads the folder of the job that most of its units belong to; with no job there, that is an Error. A complete job
/// is rid of the temporary files of killed runs.
Collection collect(const Path& folder);

/// The count of a complete perft. Any other job is an Error.
std::uint64_t total_leaves(const Collection& collection);

}  // namespace othorro::jobs
