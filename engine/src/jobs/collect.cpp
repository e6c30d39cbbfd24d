// Gathers a job's results, and finds what is still to be done.
#include <utility>

#include "jobs/folder.hpp"

namespace othorro::jobs {
namespace {

/// The job with the most units; among equals, that with the most results.
std::optional<Job> main_job(const Listing& files) {
  std::map<std::string, std::pair<int, int>> votes;
  std::optional<Job> job;
  for (const auto& [path, part] : files) {
    if (!part) continue;
    auto& [units, results] = votes[part->job.id];
    ++(path.extension() == ".unit" ? units : results);
    if (!job || votes[part->job.id] > votes[job->id]) job = part->job;
  }
  return job;
}

}  // namespace

Collection collect(const Path& folder) {
  const Listing files = list_job_files(folder);
  const std::optional<Job> job = main_job(files);
  if (!job) throw Error(folder.string() + " holds no good unit or result");

  Collection found{*job};
  Listing strays = files;
  bool needs_split = false;
  for (Part part{*job, 1}; part.number <= job->plan.units; ++part.number) {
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
  if (!collection.complete()) throw Error("the job is not complete, so it has no total");
  std::uint64_t total = 0;
  for (const Result& result : collection.results) total = add_counts(total, result.leaves);
  return total;
}

}  // namespace othorro::jobs
