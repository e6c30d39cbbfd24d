// A solve as a job: it can be resumed or shared among machines, and it leaves a proof.
//
//   split_solve -> 1.unit 2.unit ... -> work, on each -> 1.result 2.result ... -> collect -> proved_so_far,
//        ^                                                                                      |    format_proof
//        '---------------------------------- while it is not solved ----------------------------'
//
// A split guesses the score, and lays out the top of a proof of it. The units ask for the bounds that the proof needs
// at its leaves. Where one turns out false, the next split finds another way, or another score.
#pragma once

#include <optional>

#include "othorro/jobs.hpp"

namespace othorro::jobs {

/// What is left out is taken from the job in the folder, or else chosen to suit the position.
struct SolvePlan {
  /// As in Plan.
  std::optional<int> at{};
  std::optional<int> units{};
  /// The score to try first. A wrong guess costs time only.
  std::optional<int> guess{};
};

struct SolveSplit {
  Job job;
  /// Those that were written. After the first split, none if the job is solved, or only waits for its units.
  std::vector<Path> units{};
  /// In those units.
  std::uint64_t positions = 0;
};

/// Writes the units that are now needed, and restores lost ones. The first split writes exactly Plan::units. A folder
/// that holds another job is an Error, and so is a top that outgrows hash_mib, or default_hash_mib if that is more.
SolveSplit split_solve(const Engine& engine, const Position& root, const SolvePlan& plan, const Path& folder,
                       const StopCheck& stop = {});

/// What the results of a solve prove so far.
struct ProvedSoFar {
  /// The start, and the bounds on its score.
  PositionBounds proved;
  /// Whether the score and the first best move are known.
  bool solved = false;
  /// Once the score is known: the start of a perfect game, as far as the leaves of the proof.
  std::vector<Move> line{};
  /// Summed over the results.
  std::uint64_t nodes = 0;
  double seconds = 0;
};

/// Results that contradict each other are an Error, and so is a job that has lost its outline.
ProvedSoFar proved_so_far(const Collection& collection);

/// The proof of the score, in the format of docs/solving.md. A job whose score is not known yet is an Error.
std::string format_proof(const Collection& collection);

struct JobProgress {
  /// For the start. The nodes are those of the finished units.
  SolveProgress proved;
  int units_done = 0;
  int units = 0;
  /// For the units that there are so far; unknown until some work has been timed.
  std::optional<double> seconds_left{};
};

struct SolveJobOptions {
  StopCheck stop{};
  /// Called before each unit, and after each of its positions.
  std::function<void(const JobProgress&)> on_progress{};
  /// As in SolveOptions, except that a job measures its work in seconds.
  bool any_best = false;
  bool first_best = false;
};

/// Splits and works until the job is solved. Calling it again resumes, and loses only the unit that was in progress.
/// The solution's nodes include those of earlier calls.
Solution solve_job(Engine& engine, const Position& root, const SolvePlan& plan, const Path& folder,
                   const SolveJobOptions& options = {});

}  // namespace othorro::jobs
