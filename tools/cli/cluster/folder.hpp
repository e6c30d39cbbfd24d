// A job's folder: 1.unit, 2.unit and so on, each with its result beside it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cluster/format.hpp"

namespace othorro::cli {

using Path = std::filesystem::path;

Path unit_path(const Path& folder, int number);
Path result_path(const Path& unit);

/// A file that cannot be read or parsed is an Error, which does not name it.
Unit read_unit(const Path& path);
Result read_result(const Path& path);

struct JobFile {
  Path path;
  /// Nothing if the file is damaged.
  std::optional<Part> part{};
};

/// The files with `extension`, which is ".unit" or ".result", in the order of their names.
std::vector<JobFile> list_files(const Path& folder, std::string_view extension);

}  // namespace othorro::cli
