// A call into the library that may take long: it lets other threads run, stops on Ctrl-C, and reports its progress.
//
// Python runs a signal's handler only on the main thread, and only with the GIL. So the library's stop check, when it
// is asked on the caller's thread, now and then takes the GIL to run the handlers and to pass on the latest progress.
// An exception from either stops every thread of the work, and is raised again once they have ended.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>

#include "bindings/values.hpp"
#include "othorro/stop.hpp"

namespace othorro::python {

/// Work that calls Python all the time, on one thread, keeps the GIL: each of those calls lets other threads have it,
/// whereas taking it back from a busy thread would cost milliseconds a leaf.
enum class Gil : std::uint8_t { released, kept };

class LongCall {
 public:
  /// `progress` takes one argument.
  explicit LongCall(Function progress = {});
  LongCall(const LongCall&) = delete;
  LongCall& operator=(const LongCall&) = delete;
  ~LongCall();

  [[nodiscard]] StopCheck stop();
  /// What `progress` is to be told next. Any thread may post it.
  void post(Json news);
  /// Posts a share of the work, and the whole is posted at the end. It is empty if nobody listens.
  [[nodiscard]] std::function<void(double)> on_share();

  /// `work` must hold the GIL for whatever it does with Python.
  template <class Work>
  auto run(const Work& work, Gil gil = Gil::released) {
    try {
      std::optional<nb::gil_scoped_release> released;
      if (gil == Gil::released) released.emplace();
      auto result = work();
      released.reset();
      finish();
      return result;
    } catch (const Interrupted&) {
      raise_interruption();
    }
  }

  /// For atexit. Python kills a daemon thread that asks for the GIL any later, and C++ would then abort. So this stops
  /// the calls of other threads with SystemExit, and gives them a moment to end.
  static void stop_all();

 private:
  using Clock = std::chrono::steady_clock;

  bool should_stop();
  void tell_news();
  void finish();
  [[noreturn]] void raise_interruption() const;

  Function progress_;
  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point last_look_ = Clock::now();
  bool outlives_exit_;
  bool tells_shares_ = false;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr cause_;
  std::mutex posting_;
  std::optional<Json> news_;
};

}  // namespace othorro::python
