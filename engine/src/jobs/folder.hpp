// A job's folder: 1.unit, 2.unit and so on, each with its result beside it. It does not know what the job works out.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "jobs/format.hpp"

namespace othorro::jobs {

Path unit_path(const Path& folder, int number);

/// A file that cannot be read or parsed is an Error, which does not name it.
Unit read_unit(const Path& path);
/// The result beside `unit`. If it is missing, damaged or not that of `part`, an Error says which.
Result read_result_of(const Path& unit, const Part& part);

/// The units and results in a folder, and what each is about: nothing if it is damaged.
using Listing = std::map<Path, std::optional<Part>>;
Listing list_job_files(const Path& folder);

/// Makes the folder ready for the units of `job`. If it holds another job, that is an Error.
void claim_folder(const Path& folder, const Job& job);
/// Leaves a file that has this text alone, so that good units may be read-only or in use.
void write_unit(const Path& path, std::string_view text);
/// Removes the temporary files of all units and results.
void tidy_folder(const Path& folder);

}  // namespace othorro::jobs
