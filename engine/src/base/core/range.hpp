// Refuses a number that is past its limits.
#pragma once

#include <string>
#include <string_view>

#include "othorro/error.hpp"

namespace othorro {

inline void check_range(std::string_view name, long long value, long long least, long long most) {
  if (value >= least && value <= most) return;
  throw Error(std::string(name) + " " + std::to_string(value) + " is out of range: it goes from " +
              std::to_string(least) + " to " + std::to_string(most));
}

}  // namespace othorro
