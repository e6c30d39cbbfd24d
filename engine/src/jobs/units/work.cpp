// Turns one unit into its result.
#include <system_error>

#include "jobs/units/file_lock.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/job_kind.hpp"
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

}  // namespace

Work work(Engine& engine, const Path& unit, const WorkOptions& options) {
  const Unit loaded = load_unit(unit);
  const Path path = result_path(unit);
  remove_temporaries(path);
  if (const std::optional<Result> result = finished_result(unit, loaded.part)) return {*result};

  const JobKind& kind = kind_of(loaded.part.job);
  check_writable(path, format_result(kind.longest_result(loaded)).size());
  Work done = kind.work(engine, loaded, options);
  try {
    // Another run may have finished first, and a split may already rely on its bounds, which can be closer than ours.
    const FileLock lock(unit);
    if (!finished_result(unit, loaded.part)) write_whole_file(path, format_result(done.result));
  } catch (const std::system_error& error) {
    done.write_failure = error.what();
  }
  return done;
}

}  // namespace othorro::jobs
