// The progress of long work, on standard error when that is a terminal.
#pragma once

#include <string>
#include <string_view>

#include "terminal/figures.hpp"

namespace othorro::cli {

/// While it lives, a timer draws its label, the time so far and whatever it has been told, so work that reports nothing
/// still shows. It shows nothing for the first half second, and leaves nothing behind. Of several, the newest that is
/// old enough shows. Any thread may call it.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// A bar with the time left, for a share of the work from 0 to 1.
  void show_share(double share);
  /// For work whose end is unknown.
  void show_text(std::string_view text);
  /// An estimate of the whole time since the start. It is shown until a share is known, or it has run out.
  void expect(double seconds);

 private:
  class Timer;

  [[nodiscard]] std::string line() const;

  std::string label_;
  Stopwatch stopwatch_;
  // The timer's mutex guards these.
  double share_ = 0;
  std::string text_;
  double expected_seconds_ = 0;
  bool drawn_ = false;
};

}  // namespace othorro::cli
