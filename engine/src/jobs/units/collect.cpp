// Gathers a job's results, and finds what is still to be done.
#include <algorithm>

#include "jobs/units/folder.hpp"

namespace othorro::jobs {
namespace {

/// A perft has the units of its plan. A solve grows with each split, so only its files tell how many it has.
int last_unit(const Job& job, const Listing& files) {
  int last = job.plan.kind == Kind::perft ? job.plan.units : 0;
  for (const auto& [path, part] : files) {
    if (part && part->job == job) last = std::max(last, part->number);
  }
  return last;
}

}  // namespace

Collection collect(const Path& folder) {
  const Listing files = list_job_files(folder);
  const std::optional<Job> job = main_job(files);
  if (!job) throw Error(folder.string() + " holds no good unit or result");

  Collection found{*job, folder};
  Listing strays = files;
  const Path outline = outline_path(folder);
  const bool has_damaged_outline = job->plan.kind == Kind::solve && files.contains(outline) && !files.at(outline);
  if (has_damaged_outline) strays.erase(outline);  // A split replaces it.
  bool needs_split = false;
  const int last = last_unit(*job, files);
  for (Part part{*job, 1}; part.number <= last; ++part.number) {
    const Path unit = unit_path(folder, part.number);
    try {
      found.results.push_back(read_result_of(unit, part));
    } catch (const Error& error) {
      const bool lost = !files.contains(unit) || files.at(unit) != part;
      found.pending.push_back({unit, error.what(), lost});
      needs_split |= lost;
    }
    strays.erase(unit);
    strays.erase(result_path(unit));
  }
  for (const auto& [path, part] : files) {
    if (part && part->job == *job) continue;  // A spare copy does no harm.
    if (strays.contains(path) || (part && needs_split)) found.foreign.push_back(path);
  }
  if (found.complete()) tidy_folder(folder);
  return found;
}

std::uint64_t total_leaves(const Collection& collection) {
  if (collection.job.plan.kind != Kind::perft) throw Error("the job is not a perft, so it has no total");
  if (!collection.complete()) throw Error("the job is not complete, so it has no total");
  std::uint64_t total = 0;
  for (const Result& result : collection.results) total = add_counts(total, result.leaves);
  return total;
}

}  // namespace othorro::jobs
