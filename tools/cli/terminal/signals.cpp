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
std::atomic<bool> typed_at_terminal = false;

void on_interrupt(int /*signal*/, siginfo_t* info, void* /*context*/) {
#ifdef SI_KERNEL
  if (info->si_code == SI_KERNEL) typed_at_terminal = true;
#else
  if (info->si_pid == 0) typed_at_terminal = true;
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

bool interrupted() { return ctrl_c.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

void end_as_closed_pipe() { end_by(SIGPIPE); }

void pass_on_typed_ctrl_c() {
  if (typed_at_terminal) end_by(SIGINT);
}

}  // namespace othorro::cli
