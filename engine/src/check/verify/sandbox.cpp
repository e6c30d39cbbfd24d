#include "check/verify/sandbox.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <system_error>
#include <utility>

#include "base/runtime/pacer.hpp"

namespace othorro::verify {
namespace {

constexpr int ticks_a_second = 100;
/// The exit statuses of a worker that ends itself.
constexpr int out_of_time = 101, out_of_memory = 102;
constexpr int most_attempts = 5;
/// How long the parent waits on a socket before it looks at the worker.
constexpr std::chrono::microseconds glance{20'000};

/// Asked whenever a socket's timeout or a signal ends a wait.
using KeepWaiting = std::function<bool()>;

bool may_retry(const KeepWaiting& keep_waiting) { return (errno == EINTR || errno == EAGAIN) && keep_waiting(); }

bool send_parcel(int socket, const Parcel& parcel, const KeepWaiting& keep_waiting) {
  Parcel with_length;
  with_length.put_text(parcel.bytes());
  for (std::string_view rest = with_length.bytes(); !rest.empty();) {
    const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && !may_retry(keep_waiting)) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool receive_bytes(int socket, char* bytes, std::size_t count, const KeepWaiting& keep_waiting) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = ::recv(socket, bytes + done, count - done, 0);
    if (got == 0 || (got < 0 && !may_retry(keep_waiting))) return false;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return true;
}

/// Nothing if the other end has gone, or is given up.
std::optional<Parcel> receive_parcel(int socket, const KeepWaiting& keep_waiting) {
  std::size_t length = 0;
  if (!receive_bytes(socket, reinterpret_cast<char*>(&length), sizeof length, keep_waiting)) return std::nullopt;
  std::string bytes(length, 0);
  return receive_bytes(socket, bytes.data(), length, keep_waiting) ? std::optional(Parcel(bytes)) : std::nullopt;
}

// A worker watches itself, from a signal that comes with each tick of its processor time.
WorkerProgress* own_progress = nullptr;
std::atomic<long> kib_at_first_tick = 0;

void on_tick(int /*signal*/) {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  if (kib_at_first_tick == 0) kib_at_first_tick = usage.ru_maxrss;
  if (usage.ru_maxrss - kib_at_first_tick > Sandbox::most_mib * 1024) ::_exit(out_of_memory);
  if (--own_progress->ticks_left < 0) ::_exit(out_of_time);
}

void start_watchdog() {
  struct sigaction action {};
  action.sa_handler = on_tick;
  ::sigaction(SIGPROF, &action, nullptr);
  sigset_t only_ctrl_c;  // That is for the parent to act on.
  sigemptyset(&only_ctrl_c);
  sigaddset(&only_ctrl_c, SIGINT);
  ::sigprocmask(SIG_SETMASK, &only_ctrl_c, nullptr);
  const rlimit no_core_file{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core_file);
  constexpr timeval tick{0, 1'000'000 / ticks_a_second};
  const itimerval timer{tick, tick};
  ::setitimer(ITIMER_PROF, &timer, nullptr);
}

/// The life of a worker. It must never return or throw into its copy of the parent's stack.
[[noreturn]] void serve_calls(int socket, WorkerProgress& progress, const Sandbox::Function& function) {
  try {
    own_progress = &progress;
    start_watchdog();
    const KeepWaiting always = [] { return true; };
    while (std::optional<Parcel> arguments = receive_parcel(socket, always)) {
      const auto ticks_allowed = arguments->take<long>();
      Parcel results;
      for (std::size_t at = 0; arguments->has_more(); ++at) {
        progress.argument = at;
        progress.ticks_left = ticks_allowed;
        kib_at_first_tick = 0;
        results.put_text(function(arguments->take_text()));
      }
      if (!send_parcel(socket, results, always)) break;
    }
  } catch (...) {
    ::_exit(1);
  }
  ::_exit(0);
}

/// Kills a process that may have ended already, and gives its status.
int finish(pid_t process) {
  ::kill(process, SIGKILL);
  int status = 0;
  while (::waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

bool has_ended(pid_t process) {
  siginfo_t info{};
  return ::waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::string describe_ending(int status) {
  if (WIFSIGNALED(status)) return "crashed with signal " + std::to_string(WTERMSIG(status));
  if (WEXITSTATUS(status) == out_of_time) return "did not end";
  if (WEXITSTATUS(status) == out_of_memory) return "took over " + std::to_string(Sandbox::most_mib) + " MiB";
  return "crashed";
}

[[noreturn]] void fail_to_start() { throw Error("cannot start a process: " + std::generic_category().message(errno)); }

}  // namespace

Sandbox::Sandbox(int processes, Function function, StopCheck stop)
    : function_(std::move(function)), stop_(std::move(stop)) {
  const std::size_t bytes = processes * sizeof(WorkerProgress);
  void* const shared = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) fail_to_start();
  progress_ = Pages<WorkerProgress>(static_cast<WorkerProgress*>(shared), Unmap{bytes});
  for (int number = 0; number < processes; ++number) {
    ForkedWorker& worker = workers_.emplace_back();
    worker.progress = &progress_[number];
    if (start(worker)) continue;
    if (number == 0) fail_to_start();
    workers_.pop_back();
    break;
  }
}

Sandbox::~Sandbox() {
  for (const ForkedWorker& worker : workers_) {
    if (worker.process != 0) finish(worker.process);
    ::close(worker.socket);
  }
}

bool Sandbox::start(ForkedWorker& worker) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  constexpr timeval timeout{0, glance.count()};
  for (const int way : {SO_SNDTIMEO, SO_RCVTIMEO}) ::setsockopt(ends[0], SOL_SOCKET, way, &timeout, sizeof timeout);
  worker.progress->ticks_left = ticks_a_second;
  const pid_t process = ::fork();
  ::close(process == 0 ? ends[0] : ends[1]);
  if (process == 0) serve_calls(ends[1], *worker.progress, function_);
  if (process < 0) {
    ::close(ends[0]);
    return false;
  }
  if (worker.socket >= 0) ::close(worker.socket);
  worker.process = process;
  worker.socket = ends[0];
  return true;
}

std::vector<std::string> Sandbox::call(const std::vector<std::string>& arguments, Seconds allowed) {
  for (ForkedWorker& worker : workers_) {
    if (const std::unique_lock lock(worker.busy, std::try_to_lock); lock) return call(worker, arguments, allowed);
  }
  ForkedWorker& worker = workers_[calls_++ % workers_.size()];
  const std::scoped_lock lock(worker.busy);
  return call(worker, arguments, allowed);
}

std::vector<std::string> Sandbox::call(ForkedWorker& worker, const std::vector<std::string>& arguments,
                                       Seconds allowed) {
  throw_if_stopped(stop_);
  if (broken_) return {};
  Parcel request;
  request.put(std::lround(allowed.count() * ticks_a_second));
  for (const std::string& argument : arguments) request.put_text(argument);

  for (int attempt = 1;; ++attempt, allowed *= 2) {
    worker.progress->argument = 0;
    bool sleeps = false;
    if (std::optional<Parcel> reply = ask(worker, request, allowed, sleeps)) {
      std::vector<std::string> results;
      while (reply->has_more()) results.emplace_back(reply->take_text());
      return results;
    }
    const int status = finish(std::exchange(worker.process, 0));
    if (sleeps && attempt < most_attempts && start(worker)) continue;
    broken_ = true;
    if (sleeps && attempt < most_attempts) fail_to_start();
    throw Breakdown(sleeps ? "did not end" : describe_ending(status), worker.progress->argument);
  }
}

/// Nothing if the worker ends first, or `sleeps`: it makes no progress for as long as `patience`.
std::optional<Parcel> Sandbox::ask(const ForkedWorker& worker, const Parcel& request, Seconds patience, bool& sleeps) {
  std::pair<std::size_t, long> last_seen;
  auto last_look = std::chrono::steady_clock::now();
  Seconds idle{0};
  const KeepWaiting keep_waiting = [&] {
    if (has_ended(worker.process)) return false;  // Its socket may stay open, in a process that another thread forked.
    if (stop_ && stop_()) {
      broken_ = true;  // Or the next call would get this one's results.
      throw Interrupted();
    }
    const auto now = std::chrono::steady_clock::now();
    idle += std::min<Seconds>(now - std::exchange(last_look, now), glance);  // Any more was a pause of this process.
    const std::pair seen{worker.progress->argument.load(), worker.progress->ticks_left.load()};
    if (std::exchange(last_seen, seen) != seen) idle = Seconds(0);
    sleeps = idle > patience;
    return !sleeps;
  };
  return send_parcel(worker.socket, request, keep_waiting) ? receive_parcel(worker.socket, keep_waiting) : std::nullopt;
}

}  // namespace othorro::verify
