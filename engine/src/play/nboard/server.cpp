// The NBoard server's thread, and its queue of commands. Searches run on that thread, so the caller can go on reading
// and pass on the `ping` that stops them.
#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

#include "othorro/thread.hpp"
#include "play/nboard/commands.hpp"

namespace othorro {

class NBoardServer::Worker {
 public:
  Worker(Send send, const NBoardOptions& options)
      : commands_(std::move(send), options, [this] { return is_called_off(); }) {}

  ~Worker() {
    const std::lock_guard lock(mutex_);
    queue_.clear();
    last_moment_ = Clock::now();
    close();
  }

  bool receive(std::string_view line) {
    if (work_.wait_for(Seconds(0)) == std::future_status::ready) work_.get();
    const std::lock_guard lock(mutex_);
    if (nboard::cut(line).first == "quit") {
      last_moment_ = Clock::now() + std::chrono::seconds(1);
      return false;
    }
    pings_ += is_ping(line) ? 1 : 0;
    queue_.emplace_back(line);
    changed_.notify_one();
    return true;
  }

  void finish() {
    if (const std::lock_guard lock(mutex_); !is_closed_) close();
    work_.get();
  }

 private:
  using Clock = std::chrono::steady_clock;

  static bool is_ping(std::string_view line) { return nboard::cut(line).first == "ping"; }

  [[nodiscard]] bool is_called_off() const { return pings_ > 0 || Clock::now() >= last_moment_.load(); }

  /// The mutex must be held.
  void close() {
    is_closed_ = true;
    changed_.notify_one();
  }

  void work() {
    for (;;) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return is_closed_ || !queue_.empty(); });
      if (queue_.empty()) return;
      const std::string line = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      pings_ -= is_ping(line) ? 1 : 0;
      commands_.obey(line);
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> queue_;
  bool is_closed_ = false;
  /// How many pings wait in the queue.
  std::atomic<int> pings_ = 0;
  std::atomic<Clock::time_point> last_moment_ = Clock::time_point::max();
  nboard::Commands commands_;
  std::packaged_task<void()> task_{[this] { work(); }};
  std::shared_future<void> work_ = task_.get_future();
  /// It comes last, so it is the first to be destroyed, which waits for the work to end.
  Thread thread_{std::ref(task_)};
};

NBoardServer::NBoardServer(Send send, const NBoardOptions& options)
    : worker_(std::make_unique<Worker>(std::move(send), options)) {}

NBoardServer::~NBoardServer() = default;

bool NBoardServer::receive(std::string_view line) { return worker_->receive(line); }

void NBoardServer::finish() { worker_->finish(); }

}  // namespace othorro
