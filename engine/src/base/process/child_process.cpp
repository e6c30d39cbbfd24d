#include "base/process/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <thread>
#include <utility>

namespace othorro {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t quoted_error_bytes = 300;
constexpr std::size_t kept_error_bytes = 4000;

std::string end_of(const std::string& text, std::size_t bytes) {
  return text.size() > bytes ? "..." + text.substr(text.size() - bytes) : text;
}

/// Returns when either descriptor is ready, or soon enough to keep an eye on the clock and the stop check.
void wait_briefly(int descriptor, short event, int errors) {
  std::array<pollfd, 2> watched{{{descriptor, event, 0}, {errors, POLLIN, 0}}};
  ::poll(watched.data(), watched.size(), static_cast<int>(Deadline::watch_interval.count()));
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command, StopCheck stop)
    : stop_(std::move(stop)), group_(command, input_.reader(), output_.writer(), errors_.writer()) {
  // The input's reader stays open here too, so that writing to a dead program raises no SIGPIPE.
  ::fcntl(input_.writer(), F_SETFL, O_NONBLOCK);
  output_.close_writer();
  errors_.close_writer();
}

ChildProcess::~ChildProcess() { let_finish(100ms); }

void ChildProcess::let_finish(std::chrono::milliseconds time) {
  input_.close_writer();
  exits_within(time);
}

void ChildProcess::write_line(std::string_view line, const Deadline& deadline) {
  const std::string text = std::string(line) + '\n';
  for (std::string_view rest = text;;) {
    const ssize_t written = ::write(input_.writer(), rest.data(), rest.size());
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
    if (rest.empty()) return;
    if (group_.ending()) report_crash();
    check(deadline, "did not read its input");
    wait_briefly(input_.writer(), POLLOUT, errors_.reader());
    collect_errors();
  }
}

std::string ChildProcess::read_line(const Deadline& deadline, std::size_t max_bytes) {
  for (;;) {
    const std::size_t end = unread_.find('\n');
    if (std::min(end, unread_.size()) > max_bytes) {
      throw ProcessError(ProcessError::Kind::flood,
                         "flooded its output: a line is longer than " + std::to_string(max_bytes) + " bytes");
    }
    // Checked even when a line is ready, so that endless short lines cannot hold a caller that reads on.
    check(deadline, unread_.empty() ? "gave no answer" : "did not finish its answer");
    if (end != std::string::npos) {
      std::string line = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      if (line.ends_with('\r')) line.pop_back();
      return line;
    }

    wait_briefly(output_.reader(), POLLIN, errors_.reader());
    collect_errors();
    const bool ended = group_.ending().has_value();  // Asked first: what it wrote before it ended still counts.
    if (!output_.read_into(unread_) && (ended || output_.reader() < 0)) report_crash();
  }
}

bool ChildProcess::has_unread_output() { return !unread_.empty() || output_.read_into(unread_); }

void ChildProcess::check(const Deadline& deadline, std::string_view failure) const {
  if (stop_ && stop_()) throw Interrupted();
  if (!deadline.passed_while_watching()) return;
  std::ostringstream message;
  message << failure << " within " << deadline.allowed().count() << " s";
  throw ProcessError(ProcessError::Kind::hang, message.str());
}

void ChildProcess::collect_errors() {
  if (errors_.read_into(last_errors_)) last_errors_ = end_of(last_errors_, kept_error_bytes);
}

bool ChildProcess::exits_within(std::chrono::milliseconds time) {
  for (const Deadline deadline(time); !group_.ending(); std::this_thread::sleep_for(1ms)) {
    if (deadline.passed_while_watching()) return false;
    // A full pipe would hold the program up.
    collect_errors();
    std::string ignored;
    output_.read_into(ignored);
  }
  return true;
}

void ChildProcess::report_crash() {
  exits_within(1s);
  collect_errors();
  std::string message = group_.ending().value_or("closed its output");
  const std::string errors = printable(end_of(last_errors_, quoted_error_bytes), std::string::npos);
  if (!errors.empty()) message += ", saying \"" + errors + '"';
  throw ProcessError(ProcessError::Kind::crash, message);
}

}  // namespace othorro
