#include "verify/sandbox.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <optional>
#include <system_error>
#include <utility>

#include "runtime/pacer.hpp"
#include "verify/parcel.hpp"

namespace othorro::verify {
namespace {

constexpr int ticks_a_second = 100;
/// The exit statuses of a worker that ends itself.
constexpr int out_of_time = 101, out_of_memory = 102;

bool send_parcel(int socket, const Parcel& parcel) {
  Parcel with_length;
  with_length.put_text(parcel.bytes());
  for (std::string_view rest = with_length.bytes(); !rest.empty();) {
    const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool receive_bytes(int socket, char* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = ::recv(socket, bytes + done, count - done, 0);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return true;
}

/// Nothing if the other end has gone.
std::optional<Parcel> receive_parcel(int socket) {
  std::size_t length = 0;
  if (!receive_bytes(socket, reinterpret_cast<char*>(&length), sizeof length)) return std::nullopt;
  std::string bytes(length, 0);
  return receive_bytes(socket, bytes.data(), length) ? std::optional(Parcel(bytes)) : std::nullopt;
}

// A worker watches itself, from a signal that comes with each tick of its processor time.
std::atomic<long> ticks_left = ticks_a_second;
std::atomic<long> kib_at_first_tick = 0;

void on_tick(int /*signal*/) {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  if (kib_at_first_tick == 0) kib_at_first_tick = usage.ru_maxrss;
  if (usage.ru_maxrss - kib_at_first_tick > Sandbox::most_mib * 1024) ::_exit(out_of_memory);
  if (--ticks_left < 0) ::_exit(out_of_time);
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
[[noreturn]] void serve_calls(int socket, volatile std::size_t* at_work_on, const Sandbox::Function& function) {
  try {
    start_watchdog();
    while (std::optional<Parcel> arguments = receive_parcel(socket)) {
      const auto ticks_allowed = arguments->take<long>();
      Parcel results;
      for (std::size_t at = 0; arguments->has_more(); ++at) {
        *at_work_on = at;
        ticks_left = ticks_allowed;
        kib_at_first_tick = 0;
        results.put_text(function(arguments->take_text()));
      }
      if (!send_parcel(socket, results)) break;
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

}  // namespace

Sandbox::Sandbox(int processes, const Function& function, StopCheck stop) : stop_(std::move(stop)) {
  void* const shared =
      ::mmap(nullptr, processes * sizeof(std::size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared != MAP_FAILED) {
    at_work_on_ = Pages<std::size_t>(static_cast<std::size_t*>(shared), Unmap{processes * sizeof(std::size_t)});
    while (std::ssize(workers_) < processes && start_worker(function)) continue;
  }
  if (workers_.empty()) throw Error("cannot start a process: " + std::generic_category().message(errno));
}

Sandbox::~Sandbox() {
  for (const ForkedWorker& worker : workers_) {
    if (worker.process != 0) finish(worker.process);
    ::close(worker.socket);
  }
}

bool Sandbox::start_worker(const Function& function) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  std::size_t* const at_work_on = &at_work_on_[workers_.size()];
  const pid_t process = ::fork();
  ::close(process == 0 ? ends[0] : ends[1]);
  if (process == 0) serve_calls(ends[1], at_work_on, function);
  if (process < 0) {
    ::close(ends[0]);
    return false;
  }
  ForkedWorker& worker = workers_.emplace_back();
  worker.process = process;
  worker.socket = ends[0];
  worker.at_work_on = at_work_on;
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
  *worker.at_work_on = 0;

  std::optional<Parcel> reply;
  if (send_parcel(worker.socket, request) && wait_for(worker)) reply = receive_parcel(worker.socket);
  if (!reply) {
    broken_ = true;
    const int status = finish(std::exchange(worker.process, 0));
    throw Breakdown(describe_ending(status), *worker.at_work_on);
  }
  std::vector<std::string> results;
  while (reply->has_more()) results.emplace_back(reply->take_text());
  return results;
}

/// False if the worker ends first. Its socket may stay open then, in a process that another thread forked.
bool Sandbox::wait_for(const ForkedWorker& worker) {
  constexpr int milliseconds = 20;
  for (pollfd reply{worker.socket, POLLIN, 0}; ::poll(&reply, 1, milliseconds) <= 0;) {
    if (has_ended(worker.process)) return false;
    if (stop_ && stop_()) {
      broken_ = true;  // Or the next call would get this one's results.
      throw Interrupted();
    }
  }
  return true;
}

}  // namespace othorro::verify
