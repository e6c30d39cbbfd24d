// Makes the runs that share a job's folder take turns.
#pragma once

#include <filesystem>

#include "othorro/stop.hpp"

namespace othorro::jobs {

/// Waits until no other process or thread has locked that file or folder. The lock ends with the process, however that
/// ends. Where the file system has no such locks, it does nothing.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path, const StopCheck& stop = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace othorro::jobs
