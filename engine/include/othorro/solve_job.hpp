// A solve as a job: it can be resumed or shared among machines, and it leaves a proof.
//
//   split_solve -> 1.unit 2.unit ... -> work, on each -> 1.result 2.result ... -> collect -> proved_so_far,
//        ^                                                                                      |    format_proof
//        '---------------------------------- while it is not solved ----------------------------'
//
// A split guesses the score, and plans the first plies of a proof of that score. The units ask for the bounds that the
// proof needs at its leaves. If a bound turns out false, the next split tries other moves, or another score.
#pragma once

#include <optional>

#include "othorro/jobs.hpp"

namespace othorro::jobs {

/// A field that is left empty is taken from the job in the folder, or else chosen to suit the position.
struct SolvePlan {
  /// As in Plan.
  std::optional<int> at{};
  std::optional<int> units{};
  /// The score to try first. A wrong guess costs time only.
  std::optional<int> guess{};
};

struct SolveSplit {
  Job job;
  /// The units that were written. A later split writes none if the job is solved, or only waits for its pending units.
  std::vector<Path> units{};
  /// The number of positions in those units.
  std::uint64_t positions = 0;
};

/// Writes the units that are now needed, and restores lost ones. The first split writes exactly Plan::units. It is an
/// Error if the folder holds another job, or if the planned plies outgrow both hash_mib and default_hash_mib.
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
  /// What is proved about the start position. The nodes are those of the finished units.
  SolveProgress proved;
  int units_done = 0;
  int units = 0;
  /// The time needed for the units that exist so far. It is empty until some work has been timed.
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
