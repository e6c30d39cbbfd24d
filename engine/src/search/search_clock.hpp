// Iterative deepening against a clock.
#pragma once

#include <atomic>
#include <utility>

#include "base/core/deadline.hpp"
#include "base/runtime/pacer.hpp"

namespace othorro {

class SearchClock {
 public:
  SearchClock(Seconds time, StopCheck callers_stop) : deadline_(time), callers_stop_(std::move(callers_stop)) {
    if (!(time.count() >= 0)) throw Error("the time for a search must be 0 or more seconds");
  }

  /// For the searches to ask. It ignores the time during the first search, so that there is always a result.
  [[nodiscard]] StopCheck stop_check() {
    return [this] {
      if (callers_stop_ && callers_stop_()) return true;
      if (has_result_ && deadline_.passed()) timed_out_ = true;
      return timed_out_.load();
    };
  }

  /// Calls `search_deeper` for as long as it returns true and there is time left. Returns whether the time ran out.
  template <class SearchDeeper>
  bool deepen(const SearchDeeper& search_deeper) {
    try {
      while (search_deeper()) {
        has_result_ = true;
        throw_if_stopped(stop_check());
      }
    } catch (const Interrupted&) {
      if (!timed_out_) throw;
    }
    return timed_out_;
  }

 private:
  Deadline deadline_;
  StopCheck callers_stop_;
  bool has_result_ = false;
  std::atomic<bool> timed_out_ = false;
};

}  // namespace othorro
