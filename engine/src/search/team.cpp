#include "search/team.hpp"

#include <exception>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "othorro/error.hpp"

namespace othorro {

Team::Team(int size, StopCheck stop) : size_(size), stop_(std::move(stop)) {}

void Team::run(const std::function<void(int)>& job) {
  std::exception_ptr failure;
  const auto fail = [&](const std::exception_ptr& cause) {
    if (!failed_.exchange(true)) failure = cause;
  };
  const auto work = [&](int member) {
    try {
      job(member);
    } catch (...) {
      fail(std::current_exception());
    }
  };

  failed_ = false;
  {
    std::vector<std::jthread> threads;
    try {
      for (int member = 1; member < size_; ++member) threads.emplace_back(work, member);
    } catch (const std::system_error& error) {
      fail(std::make_exception_ptr(Error("cannot start " + std::to_string(size_) + " threads: " + error.what())));
    }
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

StopCheck Team::stop_check() const {
  return [this] { return failed_.load(std::memory_order_relaxed) || (stop_ && stop_()); };
}

}  // namespace othorro
