#include "search/team.hpp"

#include <exception>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace othorro {

Team::Team(int size, StopCheck stop) : size_(size), stop_(std::move(stop)) {}

void Team::run(const std::function<void(int)>& job) {
  std::exception_ptr failure;
  const auto work = [&](int member) {
    try {
      job(member);
    } catch (...) {
      if (!failed_.exchange(true)) failure = std::current_exception();
    }
  };

  failed_ = false;
  {
    std::vector<std::jthread> threads;
    threads.reserve(size_ - 1);
    int member = 1;
    try {
      for (; member < size_; ++member) threads.emplace_back(work, member);
    } catch (const std::system_error&) {  // The system has no more threads to give: this one stands in for the rest.
    }
    work(0);
    for (; member < size_; ++member) work(member);
  }
  if (failure) std::rethrow_exception(failure);
}

StopCheck Team::stop_check() const {
  return [this] { return failed_.load(std::memory_order_relaxed) || (stop_ && stop_()); };
}

}  // namespace othorro
