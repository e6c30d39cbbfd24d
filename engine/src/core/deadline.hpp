// A limit on the time that something may take.
#pragma once

#include <chrono>

namespace othorro {

using Seconds = std::chrono::duration<double>;

/// A time allowed, counted from now. One deadline may cover a question and all the lines of its answer.
class Deadline {
 public:
  explicit Deadline(Seconds allowed) : allowed_(allowed) {}

  [[nodiscard]] bool passed() const { return spent() >= allowed_; }
  [[nodiscard]] Seconds allowed() const { return allowed_; }
  [[nodiscard]] Seconds spent() const { return std::chrono::steady_clock::now() - start_; }

 private:
  Seconds allowed_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace othorro
