#include "jobs/units/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "base/runtime/pacer.hpp"

namespace othorro::jobs {

// Once one constructor has finished, the destructor runs even if the wait is interrupted.
FileLock::FileLock(const std::filesystem::path& path, const StopCheck& stop)
    : FileLock(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw_if_stopped(stop);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  flock(descriptor_, LOCK_UN);  // A child that was forked meanwhile would keep it.
  close(descriptor_);
}

}  // namespace othorro::jobs
