#include "cluster/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "othorro/error.hpp"
#include "terminal/files.hpp"

namespace othorro::cli {
namespace {

std::string contents(const Path& path) {
  constexpr std::size_t largest = max_unit_bytes + max_unit_bytes / 4;  // With its header, and perhaps CRLF.
  try {
    InputFile file(path);
    std::string text;
    std::array<char, 4096> block{};
    while (const std::streamsize count = file.stream().rdbuf()->sgetn(block.data(), block.size())) {
      if (text.size() + count > largest) throw Error("it is larger than a unit's limit of 64 MiB");
      text.append(block.data(), count);
    }
    return text;
  } catch (const std::system_error& error) {
    throw Error(error.code().message());
  }
}

}  // namespace

Path unit_path(const Path& folder, int number) { return folder / fmt::format("{}.unit", number); }

Path result_path(const Path& unit) { return Path(unit).replace_extension(".result"); }

Unit read_unit(const Path& path) { return parse_unit(contents(path)); }

Result read_result(const Path& path) { return parse_result(contents(path)); }

std::vector<JobFile> list_files(const Path& folder, std::string_view extension) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error) throw Error(fmt::format("cannot read the folder {}: {}", folder.string(), error.message()));

  std::vector<JobFile> files;
  for (const auto& entry : entries) {
    const Path& path = entry.path();
    if (path.extension() != extension || path.filename().string().starts_with('.')) continue;
    files.push_back({path});
    try {
      files.back().part = extension == ".unit" ? parse_unit_part(contents(path)) : read_result(path).part;
    } catch (const Error&) {
      // It is listed as damaged.
    }
  }
  std::sort(files.begin(), files.end(), [](const JobFile& a, const JobFile& b) { return a.path < b.path; });
  return files;
}

}  // namespace othorro::cli
