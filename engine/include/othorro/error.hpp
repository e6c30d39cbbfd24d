// What the library throws.
#pragma once

#include <stdexcept>

namespace othorro {

/// Bad input, or a request past a limit. The message is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller's stop check asked for the work to end.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace othorro
