// Runs one job on several threads.
#pragma once

#include <atomic>
#include <functional>

#include "othorro/stop.hpp"

namespace othorro {

class Team {
 public:
  Team(int size, StopCheck stop);

  [[nodiscard]] int size() const { return size_; }

  /// Calls job(0) to job(size - 1) at once, and waits for them. If one throws, the others are asked to stop and the
  /// first exception is passed on.
  void run(const std::function<void(int member)>& job);

  /// The stop check for the job to ask.
  [[nodiscard]] StopCheck stop_check() const;

 private:
  int size_;
  StopCheck stop_;
  std::atomic<bool> failed_ = false;
};

}  // namespace othorro
