// Gathers a job's results, and finds what is still to be done.
#include <algorithm>

#include "jobs/units/folder.hpp"
#include "jobs/units/job_kind.hpp"

namespace othorro::jobs {
namespace {

int last_unit(const Job& job, const Listing& files) {
  int last = kind_of(job).fewest_units(job.plan);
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
  for (const Path& path : kind_of(*job).other_files(folder)) {
    if (files.contains(path) && !files.at(path)) strays.erase(path);  // It is damaged, and a split replaces it.
  }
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
