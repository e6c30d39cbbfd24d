#include "commands/verify_worker.hpp"

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <tuple>

#include "othorro/verify.hpp"
#include "othorro/words.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view hidden_command = "verify-worker";
const char* invoked_as = "";

// A worker watches itself, from a signal that comes with each tick of its processor time.
constexpr int ticks_a_second = 100;
std::atomic<long> ticks_left = ticks_a_second;
std::atomic<long> peak_at_first_tick = 0;

#ifdef __APPLE__
constexpr long maxrss_units_a_mib = 1024L * 1024;
#else
constexpr long maxrss_units_a_mib = 1024;
#endif

[[noreturn]] void give_up(std::string_view reply) {
  std::ignore = write(STDOUT_FILENO, reply.data(), reply.size());
  _exit(1);
}

void on_tick(int /*signal*/) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (peak_at_first_tick == 0) peak_at_first_tick = usage.ru_maxrss;
  if (usage.ru_maxrss - peak_at_first_tick > 128 * maxrss_units_a_mib) give_up("!took over 128 MiB\n");
  if (--ticks_left < 0) give_up("!did not end\n");
}

void start_watchdog() {
  struct sigaction action {};
  action.sa_handler = on_tick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  constexpr timeval tick{0, 1'000'000 / ticks_a_second};
  const itimerval timer{tick, tick};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// 2 s and 5 ms a square are far more than sound kernels take, which leaves room for a sanitizer.
void reset_watchdog(const Position& position) {
  ticks_left = ticks_a_second * (2000 + 5 * std::ssize(position.cells())) / 1000;
  peak_at_first_tick = 0;
}

}  // namespace

void serve_if_verify_worker(int argc, char** argv) {
  if (argc > 0) invoked_as = argv[0];
  if (argc != 2 || argv[1] != hidden_command) return;
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  start_watchdog();
  std::ios::sync_with_stdio(false);
  for (std::string request; std::getline(std::cin, request);) {
    std::cout << answer_as_worker(request, reset_watchdog) + '\n' << std::flush;
  }
  _exit(0);
}

std::string verify_worker_command() {
  // Without /proc, the shell finds the program by the name that started this process.
  std::error_code no_proc;
  const std::filesystem::path own_file = std::filesystem::read_symlink("/proc/self/exe", no_proc);
  return "exec " + text::for_the_shell(no_proc ? invoked_as : own_file.c_str()) + ' ' + std::string(hidden_command);
}

}  // namespace othorro::cli
