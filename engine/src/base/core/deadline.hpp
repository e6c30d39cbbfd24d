// A limit on the time that something may take.
#pragma once

#include <algorithm>
#include <chrono>

namespace othorro {

using Seconds = std::chrono::duration<double>;

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

/// A time allowed, counted from now. One deadline may cover a question and all the lines of its answer.
class Deadline {
 public:
  explicit Deadline(Seconds allowed) : allowed_(allowed) {}

  [[nodiscard]] bool passed() const { return spent() >= allowed_; }
  [[nodiscard]] Seconds allowed() const { return allowed_; }
  [[nodiscard]] Seconds spent() const { return Clock::now() - start_; }

  /// How often a caller of passed_while_watching() must ask.
  static constexpr std::chrono::milliseconds watch_interval{10};

  /// Like passed(), for one thread that times another program. A long gap between two calls means that this process was
  /// paused (Ctrl-Z, SIGSTOP, a frozen container). The program is not to blame, so little of the gap is counted.
  [[nodiscard]] bool passed_while_watching() const {
    const Seconds now = spent();
    watched_ += std::min<Seconds>(now - last_look_, 3 * watch_interval);
    last_look_ = now;
    return watched_ >= allowed_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  Seconds allowed_;
  Clock::time_point start_ = Clock::now();
  mutable Seconds last_look_{0};
  mutable Seconds watched_{0};
};

}  // namespace othorro
