// Writes the units that a solve needs next.
#include <algorithm>
#include <utility>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/planner.hpp"
#include "jobs/units/sealed_text.hpp"
#include "othorro/notation.hpp"
#include "othorro/solve_job.hpp"
#include "othorro/whole_file.hpp"
#include "search/solve/prospects.hpp"

namespace othorro::jobs {
namespace {

/// On a torus nearly any early move keeps the score, so the plan can go deep, to leaves that take about a second. On a
/// flat board most moves lose, and the solver finds the good ones sooner than repeated splits would.
Plan usual_plan(const Position& root) {
  constexpr int quick_empties = 20;
  constexpr int trivial_empties = 16;
  const int empties = root.count(Cell::empty);
  if (root.topology() == Topology::flat) return {.at = 2, .units = 4, .kind = Kind::solve};
  return {.at = std::clamp(empties - quick_empties, 4, 12),
          .units = 1 << std::clamp(empties - trivial_empties, 2, 10),
          .kind = Kind::solve};
}

Job solve_of(const Position& root, const Plan& plan) {
  Checksum checksum;
  checksum.add("solve " + to_string(root) + ' ' + topology_line(root.topology()) + field("at", plan.at) +
               field("units", plan.units));
  return {checksum.text(), plan};
}

Job choose_job(const Position& root, const SolvePlan& wishes, const Path& folder) {
  const std::optional<Job> found = main_job(list_job_files(folder));
  const bool resumes = found && *found == solve_of(root, found->plan);
  Plan plan = resumes ? found->plan : usual_plan(root);
  plan.at = wishes.at.value_or(plan.at);
  plan.units = wishes.units.value_or(plan.units);
  if (resumes && plan != found->plan) {
    throw Error(folder.string() + " holds another job, this solve with --at " + std::to_string(found->plan.at) +
                " --units " + std::to_string(found->plan.units) + "; give those, or use a new folder");
  }
  return solve_of(root, plan);
}

/// A leaf usually gets an exact score because it missed its bound. If many did, their median is a better guess.
int revised_guess(const Outline& outline, const std::vector<Result>& results) {
  std::vector<int> scores;
  std::size_t leaves = 0;
  for (const Result& result : results) {
    leaves += result.claims.size();
    for (const auto& [position, lower, upper] : result.claims) {
      if (lower == upper) scores.push_back(position.side() == outline.root.side() ? lower : -lower);
    }
  }
  if (4 * scores.size() <= leaves) return outline.guess;
  std::sort(scores.begin(), scores.end());
  return scores[scores.size() / 2];
}

/// The units of a job that have no result.
struct Unfinished {
  std::vector<PositionBounds> to_prove;
  /// The numbers of those that are lost or damaged.
  std::vector<int> lost;
};

Unfinished find_unfinished(const Collection& found) {
  Unfinished unfinished;
  for (const Pending& pending : found.pending) {
    if (pending.unit_is_lost) {
      unfinished.lost.push_back(std::stoi(pending.unit.stem()));
    } else {
      for (PositionBounds& wanted : read_unit(pending.unit).to_prove) unfinished.to_prove.push_back(std::move(wanted));
    }
  }
  return unfinished;
}

/// The numbers of the units to write. The first split writes all its units. A later one refills the lost units, and
/// adds enough new ones that the refilled units are no larger than the others.
std::vector<int> numbers_for(std::size_t positions, const Unfinished& unfinished, const Collection& found) {
  const int last = static_cast<int>(found.results.size() + found.pending.size());
  const std::size_t most = found.job.plan.units;
  std::size_t wanted = last == 0 ? most : std::min(most, positions);
  if (!unfinished.lost.empty()) {
    std::size_t known = unfinished.to_prove.size();
    for (const Result& result : found.results) known += result.claims.size();
    const std::size_t in_each = known / std::max<std::size_t>(last - unfinished.lost.size(), 1) + 1;
    wanted = std::min(wanted, positions / in_each);
  }
  std::vector<int> numbers = unfinished.lost;
  for (int next = last + 1; numbers.size() < wanted; ++next) {
    if (next > max_solve_units) throw Error("a solve has at most " + std::to_string(max_solve_units) + " units");
    numbers.push_back(next);
  }
  return numbers;
}

void require_room(const std::vector<PositionBounds>& to_prove, std::size_t units) {
  if (to_prove.empty()) return;
  constexpr std::size_t rest_of_line = 16;
  const std::size_t bytes = to_prove.size() * (to_prove.front().position.cells().size() + rest_of_line);
  if (bytes / units > max_unit_bytes) throw Error("a unit holds at most 64 MiB: give more --units, or a smaller --at");
}

}  // namespace

SolveSplit split_solve(const Engine& engine, const Position& root, const SolvePlan& plan, const Path& folder,
                       const StopCheck& stop) {
  check_solvable(root);
  check_range("the ply to cut at", plan.at.value_or(1), 1, max_solve_empties);
  check_range("the number of units", plan.units.value_or(1), 1, max_units);
  make_folder(folder);
  // Two splits at once would give different units the same numbers, and one would undo the other's outline.
  const FileLock lock(folder, stop);
  const Job job = choose_job(root, plan, folder);
  const bool is_begun = claim_folder(folder, job);
  check_writable(outline_path(folder), root.cells().size());
  const Collection found = is_begun ? collect(folder) : Collection{job, folder};

  const Part no_units{job};
  Outline outline = read_outline(folder, job).value_or(Outline{no_units, root, likely_score(root)});
  const int most = root.size() * root.size();
  const int last_guess = std::exchange(outline.guess, std::clamp(plan.guess.value_or(outline.guess), -most, most));
  const int guess = outline.guess == last_guess ? revised_guess(outline, found.results) : outline.guess;
  outline.part.number = static_cast<int>(found.results.size() + found.pending.size());

  const Unfinished unfinished = find_unfinished(found);
  const auto effort =
      outline.steps.empty() ? Planner::rehearse(engine, outline, guess, stop) : Planner::Effort::careful;
  ProofGraph graph(outline, found.results);
  std::vector<PositionBounds> to_prove;
  if (!graph.is_solved()) to_prove = Planner(engine, graph, unfinished.to_prove, effort, stop).plan(guess);
  const std::vector<int> numbers = numbers_for(to_prove.size(), unfinished, found);
  require_room(to_prove, numbers.size());

  // The outline is written first, so that if this split is killed, the next one knows which units are missing.
  outline.steps = graph.steps();
  if (!numbers.empty()) outline.part.number = std::max(outline.part.number, numbers.back());
  write_job_file(outline_path(folder), format_outline(outline));

  SolveSplit split{.job = job, .positions = to_prove.size()};
  const auto start_of = [&](std::size_t at) {
    return to_prove.begin() + (to_prove.size() * at + numbers.size() - 1) / numbers.size();
  };
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    throw_if_stopped(stop);
    split.units.push_back(unit_path(folder, numbers[at]));
    write_job_file(split.units.back(), format_unit({job, numbers[at]}, {start_of(at), start_of(at + 1)}));
  }
  return split;
}

}  // namespace othorro::jobs
