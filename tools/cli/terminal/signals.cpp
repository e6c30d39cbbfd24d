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

/// Without SA_RESTART, so that a call that waits comes back.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void handle_signals() {
  handle(SIGINT, [](int) { ctrl_c = true; });
  // Child processes would inherit SIG_IGN, but not a handler.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, [](int) {});
#ifdef PR_SET_CHILD_SUBREAPER
  // Lets ChildProcess reap the grandchildren that it kills; in a container, nothing else may.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

bool interrupted() { return ctrl_c.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

void end_as_closed_pipe() {
  handle(SIGPIPE, SIG_DFL);
  std::raise(SIGPIPE);
  std::_Exit(128 + SIGPIPE);  // The signal was blocked.
}

}  // namespace othorro::cli
