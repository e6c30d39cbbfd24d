#include "othorro/whole_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <random>
#include <string>
#include <system_error>

namespace othorro {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view tag_digits = "0123456789abcdef";
constexpr std::size_t tag_length = 8;

void require_written(int code, const fs::path& path) {
  if (code != 0) throw std::system_error(code, std::generic_category(), "cannot write " + path.string());
}

/// Its tag is random: a process id would not be unique among machines that share a folder.
fs::path temporary_for(const fs::path& path) {
  std::string tag;
  for (unsigned bits = std::random_device()(); tag.size() < tag_length; bits /= 16) tag += tag_digits[bits % 16];
  return path.string() + '.' + tag + ".tmp";
}

bool is_temporary(const fs::path& path) {
  const std::string tag = path.stem().extension().string();  // With its dot
  return path.extension() == ".tmp" && tag.size() == 1 + tag_length &&
         tag.find_first_not_of(tag_digits, 1) == std::string::npos;
}

/// The permissions of the file that is there, if any. One that may not be overwritten is refused.
std::optional<mode_t> writable_mode(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  if (S_ISDIR(status.st_mode)) require_written(EISDIR, path);
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) require_written(EACCES, path);
  if (access(path.c_str(), W_OK) != 0) require_written(errno, path);
  return status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
}

bool is_written_in_place(const fs::path& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

/// Writes through to the disk. Gives 0, or the error code.
int store(const fs::path& path, std::string_view text, std::optional<mode_t> mode = {}) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr) return errno;
  if (mode) fchmod(fileno(file), *mode);
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0 &&
                       (fsync(fileno(file)) == 0 || errno == EINVAL);  // A pipe or a terminal has no disk.
  const int code = written ? 0 : errno;
  return std::fclose(file) == 0 || code != 0 ? code : errno;
}

}  // namespace

void write_whole_file(const fs::path& path, std::string_view text) {
  const std::optional<mode_t> mode = writable_mode(path);
  if (is_written_in_place(path)) return require_written(store(path, text), path);
  for (;;) {
    const fs::path temporary = temporary_for(path);
    int code = store(temporary, text, mode);
    if (code == 0) {
      if (std::rename(temporary.c_str(), path.c_str()) == 0) return;
      code = errno;
      if (code == ENOENT && !path.empty()) continue;  // Another process took it for a killed writer's.
    }
    unlink(temporary.c_str());
    require_written(code, path);
  }
}

void check_writable(const fs::path& path, std::size_t bytes) {
  writable_mode(path);
  if (is_written_in_place(path)) return;
  const fs::path temporary = temporary_for(path);
  const int code = store(temporary, std::string(bytes, ' '));
  unlink(temporary.c_str());
  require_written(code, path);
}

void remove_temporaries(const fs::path& folder, const std::function<bool(const fs::path& name)>& chosen) {
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
    if (is_temporary(entry->path()) && chosen(entry->path().stem().stem())) unlink(entry->path().c_str());
  }
}

void remove_temporaries(const fs::path& file) {
  remove_temporaries(file.has_parent_path() ? file.parent_path() : ".",
                     [&](const fs::path& name) { return name == file.filename(); });
}

}  // namespace othorro
