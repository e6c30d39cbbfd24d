// A shell command and everything that it starts. None of them outlives this object, or this process.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "base/process/pipe.hpp"

namespace othorro {

class ProcessGroup {
 public:
  /// The three descriptors become the command's standard streams.
  ProcessGroup(const std::string& command, int input, int output, int errors);
  ~ProcessGroup();
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;

  /// How the command ended, such as "exited with status 2"; nothing while it runs.
  [[nodiscard]] std::optional<std::string> ending() const;

 private:
  void kill_all() const;

  // The group's leader waits for the lifeline to close, then kills the group. That covers the host's death by a
  // signal, when no destructor runs.
  Pipe lifeline_;
  pid_t leader_ = 0;
  pid_t command_ = 0;
};

}  // namespace othorro
