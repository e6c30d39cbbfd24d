// Another program, spoken to a line at a time. It is not trusted to answer, to stop writing or to exit.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/core/deadline.hpp"
#include "base/core/printable.hpp"
#include "base/process/pipe.hpp"
#include "base/process/process_group.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// A ChildProcess misbehaved. The message has no subject, so that the caller can name it: "exited with status 2".
class ProcessError : public Error {
 public:
  enum class Kind : std::uint8_t { crash, hang, flood };

  ProcessError(Kind kind, const std::string& message) : Error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Each call throws ProcessError if the program misbehaves, and Interrupted once `stop` says so. Separate objects may
/// be used from separate threads. The program's standard error is not shown; a crash quotes its end. The
/// time that this process spends paused does not count against a deadline.
class ChildProcess {
 public:
  /// Runs `command` with /bin/sh. A command that does not exist shows as a crash at the first read.
  explicit ChildProcess(const std::string& command, StopCheck stop = {});
  /// Closes the program's input, gives it a moment to leave, then kills it with all that it started.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Writes `line` and a newline.
  void write_line(std::string_view line, const Deadline& deadline);
  /// The next line, without its LF or CRLF. One longer than `max_bytes` is a flood.
  std::string read_line(const Deadline& deadline, std::size_t max_bytes = max_line_bytes);
  /// Whether the program has written something that read_line has not returned. It does not wait.
  bool has_unread_output();
  /// The last few thousand bytes of the program's standard error, unescaped.
  [[nodiscard]] const std::string& errors() const { return last_errors_; }
  /// Closes the program's input, and waits that long at most for it to save its work and exit. It throws nothing.
  void let_finish(std::chrono::milliseconds time);

 private:
  void check(const Deadline& deadline, std::string_view failure) const;
  void collect_errors();
  bool exits_within(std::chrono::milliseconds time);
  [[noreturn]] void report_crash();

  StopCheck stop_;
  Pipe input_, output_, errors_;
  ProcessGroup group_;
  std::string unread_;
  std::string last_errors_;
};

}  // namespace othorro
