#include "jobs/units/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "base/runtime/pacer.hpp"
#include "othorro/whole_file.hpp"

namespace othorro::jobs {
namespace {

constexpr std::string_view outline_name = "solve.outline";

std::string contents(const Path& path) {
  constexpr std::size_t largest = max_unit_bytes + max_unit_bytes / 4;  // With its header, and perhaps CRLF.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  std::string text;
  std::array<char, 4096> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (text.size() > largest) throw Error("it is larger than a unit's limit of 64 MiB");
  }
  if (!file || std::ferror(file.get()) != 0) throw Error(std::generic_category().message(errno));
  return text;
}

bool is_job_file(const Path& path) {
  if (path.filename() == outline_name) return true;
  return (path.extension() == ".unit" || path.extension() == ".result") && !path.filename().string().starts_with('.');
}

std::optional<Part> part_in(const Path& path) {
  try {
    if (path.filename() == outline_name) return parse_outline_part(contents(path));
    return path.extension() == ".unit" ? parse_unit_part(contents(path)) : parse_result(contents(path)).part;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool holds(const Path& path, std::string_view text) {
  try {
    return contents(path) == text;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Path unit_path(const Path& folder, int number) { return folder / (std::to_string(number) + ".unit"); }

Path outline_path(const Path& folder) { return folder / outline_name; }

Path result_path(const Path& unit) { return Path(unit).replace_extension(".result"); }

Unit read_unit(const Path& path) {
  if (path.extension() != ".unit") throw Error("its name does not end in .unit");
  return parse_unit(contents(path));
}

Result read_result_of(const Path& unit, const Part& part) {
  const Path path = result_path(unit);
  if (!std::filesystem::exists(path)) throw Error("its result is missing");
  Result result;
  try {
    result = parse_result(contents(path));
  } catch (const Error& error) {
    throw Error(std::string("its result is damaged (") + error.what() + ')');
  }
  if (result.part.job != part.job) throw Error("its result is foreign: it belongs to another job");
  if (result.part != part) throw Error("its result is foreign: it belongs to another unit");
  return result;
}

std::optional<Outline> read_outline(const Path& folder, const Job& job) {
  try {
    Outline outline = parse_outline(contents(outline_path(folder)));
    if (outline.part.job == job) return outline;
  } catch (const Error&) {
    // A missing or damaged outline is no error, since the next split writes it again.
  }
  return std::nullopt;
}

Listing list_job_files(const Path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error) throw Error("cannot read the folder " + folder.string() + ": " + error.message());

  Listing files;
  for (const auto& entry : entries) {
    if (is_job_file(entry.path())) files[entry.path()] = part_in(entry.path());
  }
  return files;
}

std::optional<Job> main_job(const Listing& files) {
  std::map<std::string, std::pair<int, int>> votes;
  std::optional<Job> job;
  for (const auto& [path, part] : files) {
    if (!part) continue;
    auto& [units, others] = votes[part->job.id];
    ++(path.extension() == ".unit" ? units : others);
    if (!job || votes[part->job.id] > votes[job->id]) job = part->job;
  }
  return job;
}

void make_folder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error("cannot make the folder " + folder.string() + ": " + error.message());
}

bool claim_folder(const Path& folder, const Job& job) {
  const Listing files = list_job_files(folder);
  const auto is_ours = [&](const Listing::value_type& file) { return file.second && file.second->job == job; };
  const bool any_is_ours = std::any_of(files.begin(), files.end(), is_ours);
  for (const auto& file : files) {
    // A damaged file counts as this job's only if the folder also has a valid file of this job.
    if (is_ours(file) || (!file.second && any_is_ours)) continue;
    throw Error(file.first.string() + " belongs to another job; " +
                (any_is_ours ? "move it away" : "use a new folder"));
  }
  tidy_folder(folder);
  return any_is_ours;
}

void write_job_file(const Path& path, std::string_view text) {
  if (!holds(path, text)) write_whole_file(path, text);
}

void tidy_folder(const Path& folder) { remove_temporaries(folder, is_job_file); }

// Delegating to another constructor makes the destructor run, and close the file, even if the wait throws.
FileLock::FileLock(const Path& path, const StopCheck& stop) : FileLock(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw_if_stopped(stop);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  flock(descriptor_, LOCK_UN);  // Closing is not enough: a child forked meanwhile would keep the lock.
  close(descriptor_);
}

}  // namespace othorro::jobs
