// Runs jobs on several threads.
//
// A new or sleeping thread can take milliseconds to get a core, which is as long as many of the solver's proofs. So the
// threads stay from the first job to the last, and keep awake for a moment between jobs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>

#include "othorro/stop.hpp"
#include "othorro/thread.hpp"

namespace othorro {

class Team {
 public:
  using Job = std::function<void(int member)>;

  Team(int size, StopCheck stop);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] int size() const { return size_; }

  /// Calls job(0) to job(size - 1) at once, and waits for them. If one throws, the others are asked to stop and the
  /// first exception is passed on.
  void run(const Job& job);

  /// The stop check that a job should ask. It also says to stop once another member of the team has thrown.
  [[nodiscard]] StopCheck stop_check() const;

 private:
  void start_helpers();
  /// Gives the helper threads a job, or with null tells them to exit.
  void announce(const Job* job);
  void help(int member);
  void work(int member);
  void wait_until(const std::function<bool()>& ready);
  void wait_for_helpers();
  void wake_all();

  int size_;
  StopCheck stop_;
  const Job* job_ = nullptr;
  std::atomic<std::size_t> announced_ = 0;
  std::atomic<std::size_t> helpers_at_work_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::mutex sleeping_;
  std::condition_variable alarm_;
  /// Last, so that the threads have ended before the other members are destroyed.
  std::list<Thread> helpers_;
};

}  // namespace othorro
