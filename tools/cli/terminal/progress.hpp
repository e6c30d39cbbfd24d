// The progress of long work, on standard error when that is a terminal.
#pragma once

#include <string>
#include <string_view>

#include "render/figures.hpp"

namespace othorro::cli {

/// Shows nothing for the first half second, and leaves nothing behind. Call it from one thread at a time.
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

 private:
  bool is_due();

  std::string label_;
  Stopwatch stopwatch_;
  double next_drawing_ = 0.5;
};

}  // namespace othorro::cli
