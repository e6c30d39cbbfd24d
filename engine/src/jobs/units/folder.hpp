// A job's folder: 1.unit, 2.unit and so on, each with its result beside it. A solve also has solve.outline.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "jobs/units/format.hpp"

namespace othorro::jobs {

Path unit_path(const Path& folder, int number);
Path outline_path(const Path& folder);

/// A file that cannot be read or parsed is an Error. The message does not name the file.
Unit read_unit(const Path& path);
/// The result beside `unit`. If it is missing, damaged or not that of `part`, an Error says which.
Result read_result_of(const Path& unit, const Part& part);
/// The outline of a solve; nothing if it is missing, damaged or that of another job.
std::optional<Outline> read_outline(const Path& folder, const Job& job);

/// The job files in a folder, each with the part of a job that its header names, or nothing if it is damaged.
using Listing = std::map<Path, std::optional<Part>>;
Listing list_job_files(const Path& folder);
/// The job with the most units; among equals, that with the most other files.
std::optional<Job> main_job(const Listing& files);

void make_folder(const Path& folder);
/// Prepares the folder for the units of `job`, and returns whether it has any file of that job already. A folder that
/// holds another job is an Error.
bool claim_folder(const Path& folder, const Job& job);
/// Writes the file unless it has this text already, so that valid units may be read-only or in use.
void write_job_file(const Path& path, std::string_view text);
/// Removes the temporary files that killed runs have left of any job's files.
void tidy_folder(const Path& folder);

/// Makes the runs that share a folder take turns: it waits until no other process or thread has locked that file or
/// folder. The lock ends with the process, however that ends. Where the file system has no such locks, it does nothing.
class FileLock {
 public:
  explicit FileLock(const Path& path, const StopCheck& stop = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace othorro::jobs
