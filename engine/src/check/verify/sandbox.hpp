// Runs a function in forked processes, so that the caller outlives one that crashes, never ends or eats memory.
//
// The searches and the solver trust the kernels: a move on a taken square overruns a buffer, and two answers that
// contradict each other leave a loop with no way out. Checking every answer would cost their speed, so verify, which is
// there to meet such kernels, keeps them at arm's length instead.
//
// A forked process has only the thread that forked it. A lock or a static initialiser that another thread held at that
// moment is never released there, and whoever wants it sleeps for ever. So a process that sleeps is replaced.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/deadline.hpp"
#include "base/runtime/pages.hpp"
#include "check/verify/parcel.hpp"
#include "othorro/error.hpp"
#include "othorro/stop.hpp"

namespace othorro::verify {

/// The message has no subject: "was killed by signal 11".
class Breakdown : public Error {
 public:
  Breakdown(const std::string& message, std::size_t argument) : Error(message), argument_(argument) {}
  /// The index of the one that it happened on.
  [[nodiscard]] std::size_t argument() const { return argument_; }

 private:
  std::size_t argument_;
};

/// How far a worker is. It is in shared memory, so the parent can watch it, and it outlives the worker.
struct WorkerProgress {
  std::atomic<std::size_t> argument;
  std::atomic<long> ticks_left;
};

class Sandbox {
 public:
  using Function = std::function<std::string(std::string_view)>;

  /// The most that one argument may add to the memory of its process.
  static constexpr long most_mib = 128;

  /// Forks up to `processes` at once. `function` may get an argument again, and an exception from it is a crash.
  Sandbox(int processes, Function function, StopCheck stop);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// The function's result for each argument, or a Breakdown; after one, later calls give no results. `allowed` is for
  /// each, and is processor time, so that a busy machine or a pause is not taken for a hang. A process that gets no
  /// processor time for that long is replaced, with twice the patience each time; the fifth is a Breakdown. Any thread
  /// may call it.
  std::vector<std::string> call(const std::vector<std::string>& arguments, Seconds allowed);

 private:
  struct ForkedWorker {
    int process = 0;
    int socket = -1;
    WorkerProgress* progress = nullptr;
    std::mutex busy;
  };

  bool start(ForkedWorker& worker);
  std::vector<std::string> call(ForkedWorker& worker, const std::vector<std::string>& arguments, Seconds allowed);
  std::optional<Parcel> ask(const ForkedWorker& worker, const Parcel& request, Seconds patience, bool& sleeps);

  Function function_;
  StopCheck stop_;
  Pages<WorkerProgress> progress_;
  std::deque<ForkedWorker> workers_;
  std::atomic<std::size_t> calls_ = 0;
  std::atomic<bool> broken_ = false;
};

}  // namespace othorro::verify
