// Measuring time, and writing figures for people.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "report/phrases.hpp"

namespace othorro::cli {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// "412 us", "3.20 ms", "1.52 s", "4.5 min", and so on up to years.
std::string format_time(double seconds);
/// "950", "12.3 k", "1.80 G".
std::string format_amount(double amount);
/// "1.80 G/s".
std::string format_rate(std::uint64_t count, double seconds);

}  // namespace othorro::cli
