// Runs many searches in step, so that a caller's evaluation gets the leaves of them all in one call.
//
// A search that prunes asks about a dozen leaves at a time, and must wait for their values. So each search has a
// thread, which sleeps while it waits. Once all are asleep, the caller's thread evaluates the most leaves that can
// share a call.
#pragma once

#include <condition_variable>
#include <exception>
#include <future>
#include <mutex>
#include <vector>

#include "othorro/evaluation.hpp"
#include "othorro/stop.hpp"

namespace othorro {

class LeafGatherer {
 public:
  /// Searches with that evaluation, until there are no more positions.
  using Work = std::function<void(const BatchEvaluation&)>;

  LeafGatherer(BatchEvaluation evaluation, StopCheck stop)
      : evaluation_(std::move(evaluation)), stop_(std::move(stop)) {}

  /// Calls `work` on up to that many threads. The first exception stops them all, and is passed on.
  void run(int threads, const Work& work);

 private:
  struct Request {
    const Leaves& leaves;
    std::span<int> values;
    std::promise<void> answer{};
  };

  void work_on_thread(const Work& work);
  void ask(const Leaves& leaves, std::span<int> values);
  void serve();
  std::vector<Request*> take_largest_group();
  void evaluate(std::span<Request* const> requests) const;
  /// Calls `step`, and keeps its exception unless there is one already. The mutex must not be held.
  void keep_failure_of(const std::function<void()>& step);

  BatchEvaluation evaluation_;
  StopCheck stop_;
  std::mutex mutex_;
  std::condition_variable all_asleep_;
  int awake_ = 0;
  std::vector<Request*> waiting_;
  std::exception_ptr failure_;
};

}  // namespace othorro
