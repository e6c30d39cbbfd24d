// A fixed mix of perft, the searches and the solver: its speed measures a machine or a build, and its signature tells
// whether two builds do the same work.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

struct BenchmarkMachine {
  std::string version{};  ///< Of the library.
  std::string cpu{};
  std::string system{};
  std::string compiler{};
};

BenchmarkMachine this_machine();

struct BenchmarkRow {
  /// The work, the board and the depth or the empty squares: "perft/8x8/depth-10".
  std::string name{};
  /// On one thread.
  std::uint64_t nodes = 0;
  /// The median of the rounds.
  double seconds = 0;
  /// The range of the middle half of the rounds, as a share of the median. Under three rounds do not tell.
  std::optional<double> noise{};
};

struct BenchmarkReport {
  /// A hash of the node counts and values on one thread. It is the same on every CPU and instruction set.
  std::string signature{};
  BenchmarkMachine machine{};
  std::string isa{};
  int threads = 1;
  int rounds = 0;
  std::vector<BenchmarkRow> rows{};
};

struct BenchmarkOptions {
  std::optional<Isa> isa{};
  /// For perft, the ordered search and the solver.
  int threads = 1;
  /// Each round runs every job once. They go on while another fits in this time, and there is one at least.
  std::chrono::duration<double> time{10};
  StopCheck stop{};
  /// Told the share of the time that has gone.
  std::function<void(double)> on_progress{};
};

BenchmarkReport run_benchmark(const BenchmarkOptions& options = {});

/// How a job differs from the same one in an earlier report.
struct SpeedChange {
  /// The earlier time over the present one, so above 1 is faster.
  double ratio = 1;
  /// Whether that is further from 1 than 5% plus the noise of both. Nothing if either's noise is unknown.
  std::optional<bool> beyond_noise{};
  bool nodes_differ = false;
};

/// Nothing if the baseline has no row of that name.
std::optional<SpeedChange> speed_change(const BenchmarkRow& row, const BenchmarkReport& baseline);

}  // namespace othorro
