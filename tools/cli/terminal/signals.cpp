#include "terminal/signals.hpp"

#if __has_include(<sys/prctl.h>)
#include <sys/prctl.h>
#endif

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "othorro/error.hpp"

namespace othorro::cli {
namespace {

std::atomic<bool> ctrl_c = false;
/// The signal by which the program is to end, once it has cleared up.
std::atomic<int> to_pass_on = 0;

void on_interrupt(int /*signal*/, siginfo_t* info, void* /*context*/) {
#ifdef SI_KERNEL
  if (info->si_code == SI_KERNEL) to_pass_on = SIGINT;
#else
  if (info->si_pid == 0) to_pass_on = SIGINT;
#endif
  ctrl_c = true;
}

/// Without SA_RESTART, so that a call that waits comes back.
void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO;
  sigaction(signal, &action, nullptr);
}

[[noreturn]] void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);  // The signal was blocked, or this is a container's first process.
}

}  // namespace

void handle_signals() {
  handle(SIGINT, on_interrupt);
  // Child processes would inherit SIG_IGN, but not a handler.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, [](int, siginfo_t*, void*) {});
#ifdef PR_SET_CHILD_SUBREAPER
  // Lets ChildProcess reap the grandchildren that it kills; in a container, nothing else may.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

void clear_up_on_termination() {
  for (const int signal : {SIGTERM, SIGHUP}) {
    if (std::signal(signal, SIG_IGN) == SIG_IGN) continue;  // As under nohup.
    handle(signal, [](int received, siginfo_t*, void*) { to_pass_on = received, ctrl_c = true; });
  }
}

bool interrupted() { return ctrl_c.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

void end_as_closed_pipe() { end_by(SIGPIPE); }

void pass_on_signal() {
  if (to_pass_on != 0) end_by(to_pass_on);
}

}  // namespace othorro::cli
