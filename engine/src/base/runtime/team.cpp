#include "base/runtime/team.hpp"

#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

namespace othorro {
namespace {

constexpr std::chrono::milliseconds moment(5);

/// Spins until `ready` says true, and returns false if a moment passes first.
bool stay_awake_until(const std::function<bool()>& ready) {
  using Clock = std::chrono::steady_clock;
  for (const Clock::time_point bedtime = Clock::now() + moment; Clock::now() < bedtime; std::this_thread::yield()) {
    if (ready()) return true;
  }
  return false;
}

}  // namespace

Team::Team(int size, StopCheck stop) : size_(size), stop_(std::move(stop)) {}

Team::~Team() { announce(nullptr); }

void Team::run(const Job& job) {
  if (announced_ == 0) start_helpers();
  failed_ = false;
  announce(&job);
  work(0);
  for (int member = 1 + static_cast<int>(helpers_.size()); member < size_; ++member) work(member);
  wait_for_helpers();
  if (failed_) std::rethrow_exception(failure_);
}

StopCheck Team::stop_check() const {
  return [this] { return failed_.load(std::memory_order_relaxed) || (stop_ && stop_()); };
}

void Team::start_helpers() {
  try {
    for (int member = 1; member < size_; ++member) helpers_.emplace_back([this, member] { help(member); });
  } catch (const std::system_error&) {  // The system has no more threads to give: the caller stands in for the rest.
  }
}

void Team::announce(const Job* job) {
  job_ = job;
  helpers_at_work_ = helpers_.size();
  ++announced_;
  wake_all();
}

void Team::help(int member) {
  for (std::size_t done = 0;; ++done) {
    wait_until([&] { return announced_ > done; });
    if (job_ == nullptr) return;
    work(member);
    if (--helpers_at_work_ == 0) wake_all();
  }
}

void Team::work(int member) {
  try {
    (*job_)(member);
  } catch (...) {
    if (!failed_.exchange(true)) failure_ = std::current_exception();
  }
}

void Team::wait_until(const std::function<bool()>& ready) {
  if (stay_awake_until(ready)) return;
  std::unique_lock lock(sleeping_);
  alarm_.wait(lock, ready);
}

void Team::wait_for_helpers() {
  const auto all_done = [this] { return helpers_at_work_ == 0; };
  if (stay_awake_until(all_done)) return;
  for (std::unique_lock lock(sleeping_); !alarm_.wait_for(lock, moment, all_done);) {
    if (stop_) stop_();  // Only the caller's thread may be able to learn that the helpers are to stop, as in Python.
  }
}

void Team::wake_all() {
  const std::scoped_lock lock(sleeping_);
  alarm_.notify_all();
}

}  // namespace othorro
