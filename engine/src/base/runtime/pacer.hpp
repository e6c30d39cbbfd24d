// Asks a caller's stop check often enough to be prompt, and seldom enough to cost nothing.
#pragma once

#include <utility>

#include "othorro/error.hpp"
#include "othorro/stop.hpp"

namespace othorro {

inline void throw_if_stopped(const StopCheck& stop) {
  if (stop && stop()) throw Interrupted();
}

class Pacer {
 public:
  /// A step is about the work of one node on a board of that size.
  Pacer(StopCheck stop, int size) : stop_(std::move(stop)), period_(1 + 65536 / (size * size)) {}

  void advance(int steps) {
    if ((left_ -= steps) > 0) return;
    left_ = period_;
    throw_if_stopped(stop_);
  }

 private:
  StopCheck stop_;
  int period_;
  int left_ = 0;
};

}  // namespace othorro
