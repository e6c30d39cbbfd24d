// Runs a function in forked processes, so that the caller outlives one that crashes, never ends or eats memory.
//
// The searches and the solver trust the kernels: a move on a taken square overruns a buffer, and two answers that
// contradict each other leave a loop with no way out. Checking every answer would cost their speed, so verify, which is
// there to meet such kernels, keeps them at arm's length instead.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/deadline.hpp"
#include "othorro/error.hpp"
#include "othorro/stop.hpp"
#include "runtime/pages.hpp"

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

class Sandbox {
 public:
  using Function = std::function<std::string(std::string_view)>;

  /// The most that one argument may add to the memory of its process.
  static constexpr long most_mib = 128;

  /// Forks up to `processes` at once, so make it before starting threads. An exception from `function` is a crash.
  Sandbox(int processes, const Function& function, StopCheck stop);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// The function's result for each argument, or a Breakdown; after one, later calls give no results. `allowed` is for
  /// each, and is processor time, so that a busy machine or a pause is not taken for a hang. Any thread may call it.
  std::vector<std::string> call(const std::vector<std::string>& arguments, Seconds allowed);

 private:
  struct ForkedWorker {
    int process = 0;
    int socket = -1;
    /// Which argument it is at, in memory that it shares, so that this outlives it.
    volatile std::size_t* at_work_on = nullptr;
    std::mutex busy;
  };

  bool start_worker(const Function& function);
  std::vector<std::string> call(ForkedWorker& worker, const std::vector<std::string>& arguments, Seconds allowed);
  bool wait_for(const ForkedWorker& worker);

  StopCheck stop_;
  Pages<std::size_t> at_work_on_;
  std::deque<ForkedWorker> workers_;
  std::atomic<std::size_t> calls_ = 0;
  std::atomic<bool> broken_ = false;
};

}  // namespace othorro::verify
