// A thread with a stack that is large enough for the searches.
#pragma once

#include <pthread.h>

#include <functional>

namespace othorro {

/// std::thread takes the system's stack size, which is only 128 KiB with musl and 512 KiB on macOS. This has 8 MiB.
class Thread {
 public:
  /// `work` must not throw. If the system has no thread to give, the constructor throws std::system_error.
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  /// Waits for the work to end.
  ~Thread() { pthread_join(handle_, nullptr); }

 private:
  std::function<void()> work_;
  pthread_t handle_{};
};

}  // namespace othorro
