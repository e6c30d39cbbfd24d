#include "commands/trial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "render/figures.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

/// Searches of one position, one ply deeper each time, and what they foretell.
class Ladder {
 public:
  Ladder(const Engine& engine, Algorithm algorithm, const Position& position)
      : engine_(engine), algorithm_(algorithm), position_(position), empties_(position.count(Cell::empty)) {}

  [[nodiscard]] Trial run(int depth, double limit) const {
    throw_if_interrupted();
    const Stopwatch stopwatch;
    const StopCheck stop = [&] { return interrupted() || stopwatch.seconds() > limit; };
    Trial trial;
    try {
      trial.result = engine_.search(position_, depth, {.algorithm = algorithm_, .stop = stop});
    } catch (const Interrupted&) {
      throw_if_interrupted();
      trial.given_up = true;
    }
    trial.seconds = stopwatch.seconds();
    return trial;
  }

  /// Goes on to `goal` while the next search should take less than `step_limit`. One that takes `limit` is given up.
  void climb(int goal, double step_limit, double limit) {
    while (!top_.given_up && depth() < std::min(goal, std::max(empties_, 1)) && estimate(depth() + 1) < step_limit) {
      top_ = run(depth() + 1, limit);
      if (top_.result) nodes_.push_back(static_cast<double>(top_.result->nodes));
    }
  }

  [[nodiscard]] int depth() const { return static_cast<int>(nodes_.size()) - 1; }
  [[nodiscard]] const Trial& top() const { return top_; }

  /// The tree keeps its growth of the last two plies, since pruning makes odd and even ones differ, until the empty
  /// squares run short.
  [[nodiscard]] double estimate(int goal) const {
    double growth = depth() < 2 ? nodes_.back() : std::sqrt(nodes_.back() / nodes_[depth() - 2]);
    if (depth() == 1 && algorithm_ != Algorithm::minmax) growth = std::pow(growth, 0.6);  // Pruning starts at ply 2.
    double seconds = top_.seconds;
    for (int ply = depth(); ply < goal; ++ply) seconds *= std::max(1.0, std::min<double>(growth, empties_ - ply));
    return seconds;
  }

 private:
  const Engine& engine_;
  Algorithm algorithm_;
  const Position& position_;
  int empties_;
  std::vector<double> nodes_ = {1};  // By depth.
  Trial top_;
};

}  // namespace

Trial try_search(const Engine& engine, Algorithm algorithm, const Position& position, int depth, double limit) {
  Ladder ladder(engine, algorithm, position);
  // An estimate from afar is rough, so one that is near the limit earns a closer look.
  ladder.climb(depth, limit / 100, 2 * limit);
  if (ladder.estimate(depth) > limit && ladder.estimate(depth) < 30 * limit) ladder.climb(depth, limit / 8, 2 * limit);

  if (ladder.top().given_up) return ladder.top();
  const double estimate = ladder.estimate(depth);
  const bool reached = depth > 0 && ladder.depth() == depth;
  if (!reached && estimate > limit) return {.seconds = estimate};
  Trial trial = reached ? ladder.top() : ladder.run(depth, 2 * limit);

  // One hiccup of the machine can outweigh a short search, so its time is the best of three.
  constexpr double short_search = 0.1;
  for (int run = 1; run < 3 && trial.result && trial.seconds < short_search; ++run) {
    trial.seconds = std::min(trial.seconds, ladder.run(depth, no_limit).seconds);
  }
  return trial;
}

Trial deepest_search(const Engine& engine, Algorithm algorithm, const Position& position, double limit) {
  Ladder ladder(engine, algorithm, position);
  ladder.climb(max_depth, limit, no_limit);
  return ladder.top();
}

}  // namespace othorro::cli
