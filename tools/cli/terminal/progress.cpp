#include "terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "terminal/output.hpp"

namespace othorro::cli {

/// One thread draws for the whole run: a file of small positions makes thousands of Progress objects a second.
class Progress::Timer {
 public:
  /// Makes a change that the timer may see. Without a terminal, there is no timer and nothing to change.
  template <class Change>
  static void update(const Change& change) {
    if (!shows_status()) return;
    Timer& timer = instance();
    const std::lock_guard lock(timer.mutex_);
    change(timer.living_);
  }

 private:
  static Timer& instance() {
    static Timer timer;
    return timer;
  }

  ~Timer() {
    std::unique_lock lock(mutex_);
    ending_ = true;
    lock.unlock();
    alarm_.notify_one();
    thread_.join();
  }

  void run() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);  // Ctrl-C must wake the thread that waits for input, not this one.

    std::unique_lock lock(mutex_);
    while (!alarm_.wait_for(lock, std::chrono::milliseconds(100), [this] { return ending_; })) {
      const auto is_old_enough = [](const Progress* progress) { return progress->stopwatch_.seconds() >= 0.5; };
      const auto shown = std::find_if(living_.rbegin(), living_.rend(), is_old_enough);
      if (shown == living_.rend()) continue;
      show_status((*shown)->line());
      (*shown)->drawn_ = true;
    }
  }

  std::mutex mutex_;
  std::condition_variable alarm_;
  std::vector<Progress*> living_;
  bool ending_ = false;
  std::thread thread_{[this] { run(); }};
};

Progress::Progress(std::string label) : label_(std::move(label)) {
  Timer::update([this](auto& living) { living.push_back(this); });
}

Progress::~Progress() {
  Timer::update([this](auto& living) {
    std::erase(living, this);
    if (drawn_) show_status("");
  });
}

void Progress::show_share(double share) {
  Timer::update([&](auto&) { share_ = std::clamp(share, 0.0, 1.0); });
}

void Progress::show_text(std::string_view text) {
  Timer::update([&](auto&) { text_ = text; });
}

void Progress::expect(double seconds) {
  Timer::update([&](auto&) { expected_seconds_ = seconds; });
}

std::string Progress::line() const {
  const double seconds = stopwatch_.seconds();
  if (share_ > 0) {
    constexpr int width = 30;
    const std::string filled(static_cast<std::size_t>(share_ * width), '=');
    return fmt::format("{} [{:<{}}] {:.0f}%, {} left{}{}", label_, filled, width, share_ * 100,
                       format_time(seconds * (1 - share_) / share_), text_.empty() ? "" : "; ", text_);
  }
  std::string line = fmt::format("{}: {}{}{} so far", label_, text_, text_.empty() ? "" : ", ", format_time(seconds));
  if (expected_seconds_ > seconds) line += fmt::format(", about {} left", format_time(expected_seconds_ - seconds));
  return line;
}

}  // namespace othorro::cli
