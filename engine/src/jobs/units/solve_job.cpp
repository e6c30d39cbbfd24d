// Runs a whole solve on one machine.
#include "othorro/solve_job.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>

#include "base/core/deadline.hpp"
#include "jobs/units/proof_graph.hpp"
#include "othorro/notation.hpp"

namespace othorro::jobs {
namespace {

/// Works the pending units of one split.
void work_pending(Engine& engine, const Collection& found, const ProvedSoFar& before, const SolveJobOptions& options) {
  const int done_before = static_cast<int>(found.results.size());
  JobProgress progress{{before.proved.lower, before.proved.upper, before.nodes},
                       done_before,
                       done_before + static_cast<int>(found.pending.size())};
  const auto start = std::chrono::steady_clock::now();
  const auto report = [&](double share_of_unit) {
    const double done = progress.units_done - done_before + share_of_unit;
    const double seconds = seconds_since(start);
    if (done > 0) progress.seconds_left = seconds / done * (static_cast<double>(found.pending.size()) - done);
    if (options.on_progress) options.on_progress(progress);
  };

  report(0);
  for (const Pending& pending : found.pending) {
    if (pending.unit_is_lost) continue;  // Another run is still writing it, or else the next split will.
    const Work done = work(engine, pending.unit, {options.stop, report});
    if (!done.write_failure.empty()) throw Error(done.write_failure + "; the finished units are kept");
    ++progress.units_done;
    progress.proved.nodes += done.result.nodes;
    report(0);
  }
}

/// Completes the solution of a solved job, by solving the leaf where its line of perfect play ends.
Solution finish(Engine& engine, const ProvedSoFar& found, const StopCheck& stop) {
  assert(found.proved.lower == found.proved.upper);
  const int score = found.proved.lower;
  Position leaf = found.proved.position;
  for (const Move move : found.line) leaf = engine.play(leaf, move);
  const int leaf_score = found.line.size() % 2 == 0 ? score : -score;
  const Solution rest = engine.solve(leaf, {.guess = leaf_score, .stop = stop});
  if (rest.score != leaf_score) {
    throw Error("the solver does not confirm the results about " + to_string(representative(leaf)) +
                "; remove those that name it, and run the same command again");
  }

  Solution solution{.score = score, .winner = rest.winner, .pv = found.line, .nodes = found.nodes + rest.nodes};
  solution.pv.insert(solution.pv.end(), rest.pv.begin(), rest.pv.end());
  solution.first_best = found.solved;
  if (!solution.pv.empty()) solution.best_move = solution.pv.front();
  return solution;
}

}  // namespace

Solution solve_job(Engine& engine, const Position& root, const SolvePlan& plan, const Path& folder,
                   const SolveJobOptions& options) {
  std::optional<Deadline> for_first_best;  // It starts once the score is known.
  SolveJobOptions limited = options;
  limited.stop = [&] { return (for_first_best && for_first_best->passed()) || (options.stop && options.stop()); };
  for (;;) {
    split_solve(engine, root, plan, folder, options.stop);
    const Collection found = collect(folder);
    const ProvedSoFar now = proved_so_far(found);
    // Another run may have finished the last units since the split, so that none is pending and yet more are needed.
    if (now.solved && found.pending.empty()) return finish(engine, now, options.stop);
    if (now.proved.lower == now.proved.upper && !options.first_best && !for_first_best) {
      for_first_best.emplace(Seconds(options.any_best ? 0 : std::max(2.0, 4 * now.seconds)));
    }
    try {
      work_pending(engine, found, now, limited);
    } catch (const Interrupted&) {
      if (!for_first_best || !for_first_best->passed()) throw;
      return finish(engine, proved_so_far(collect(folder)), options.stop);
    }
  }
}

}  // namespace othorro::jobs
