#include "study/depth_series.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/deadline.hpp"
#include "base/runtime/pacer.hpp"

namespace othorro {
namespace {

using ContenderKind = Contender::Kind;

constexpr double no_time_limit = std::numeric_limits<double>::infinity();

/// One hiccup of the machine can outweigh a short search, so its time is the best of three.
constexpr double short_search = 0.1;
/// A time below this may be nearly all hiccup, so it is taken again before a row is skipped for it.
constexpr double longest_hiccup = 1;

EngineOptions engine_for(const Contender& contender, EngineOptions options) {
  options.backend = contender.backend;
  if (contender.kind == ContenderKind::without_table) options.hash_mib = 0;
  return options;
}

}  // namespace

DepthSeries::DepthSeries(const Contender& contender, const OrderedParts& parts, const std::vector<Position>& positions,
                         const ComparisonOptions& options)
    : contender_(contender),
      engine_(engine_for(contender, options.engine)),
      search_{.algorithm = contender.algorithm,
              .threads = options.engine.threads,
              .order = contender.order,
              .whole_board = true,
              .parts = parts},
      positions_(positions),
      options_(options),
      limit_(options.limit_seconds.value_or(contender.backend == Backend::reference && positions.size() > 1 ? 2 : 20)) {
  set_evaluation(search_, options.evaluation);
  for (const Position& position : positions) empties_ = std::max(empties_, position.count(Cell::empty));
}

const std::vector<SearchTrial>& DepthSeries::trials_at(int depth) {
  if (!measured_.contains(depth)) measured_.emplace(depth, measure(depth));
  return measured_.at(depth);
}

int DepthSeries::depth_within(double seconds) {
  deepen(max_depth, seconds, no_time_limit);
  return std::max(deepest(), 1);
}

std::vector<SearchTrial> DepthSeries::measure(int depth) {
  // An estimate from afar is rough, so one that is near the limit earns a closer look.
  deepen(depth, limit_ / 100, 2 * limit_);
  if (exceeds(depth, limit_) && !exceeds(depth, 30 * limit_)) deepen(depth, limit_ / 8, 2 * limit_);
  if (depth == deepest() + 1) deepen(depth, limit_, 2 * limit_);  // It helps to estimate the next depth.

  if (depth > deepest() && given_up_after_) return skipped(*given_up_after_, true);
  if (depth > deepest() && exceeds(depth, limit_)) return skipped(estimate(depth), false);
  Run best = depth > 0 && depth <= deepest() ? finished_[depth - 1] : attempt(depth, 2 * limit_);
  if (best.trials.empty()) return skipped(best.seconds_on_the_clock, true);

  // Another program may remember its answers, so it is not asked again.
  const bool repeats = best.seconds_on_the_clock < short_search && contender_.kind != ContenderKind::other_program;
  for (int runs = 1; repeats && runs < 3; ++runs) {
    const Run again = run(depth, no_time_limit);
    for (std::size_t at = 0; at < best.trials.size(); ++at) {
      best.trials[at].seconds = std::min(best.trials[at].seconds, again.trials[at].seconds);
    }
  }
  return best.trials;
}

std::vector<SearchTrial> DepthSeries::skipped(double seconds, bool given_up) const {
  return {positions_.size(), {.contender = contender_, .seconds = seconds, .given_up = given_up}};
}

/// Goes on to `goal` while the next depth should take less than `step_limit`. One that takes `limit` is given up.
void DepthSeries::deepen(int goal, double step_limit, double limit) {
  while (!given_up_after_ && deepest() < std::min(goal, std::max(empties_, 1)) && !exceeds(deepest() + 1, step_limit)) {
    Run next = attempt(deepest() + 1, limit);
    if (next.trials.empty()) {
      given_up_after_ = next.seconds_on_the_clock;
    } else {
      finished_.push_back(std::move(next));
      deepest_timings_ = 1;
    }
  }
}

/// Whether the depth `goal` should take over `limit`. The estimate multiplies the time of the deepest run, so that is
/// taken again before the answer is yes.
bool DepthSeries::exceeds(int goal, double limit) {
  while (estimate(goal) > limit && goal > deepest() && deepest_timings_ < 3 &&
         contender_.kind != ContenderKind::other_program) {
    const double seconds = finished_.back().seconds_on_the_clock;
    if (seconds >= (deepest_timings_ == 1 ? longest_hiccup : short_search)) break;
    Run again = run(deepest(), no_time_limit);
    if (again.seconds_on_the_clock < seconds) finished_.back() = std::move(again);
    ++deepest_timings_;
  }
  return estimate(goal) > limit;
}

/// The tree keeps its growth of the last two plies, since pruning makes odd and even ones differ, until the empty
/// squares run short.
double DepthSeries::estimate(int goal) const {
  if (goal == 0 || deepest() == 0) return 0;
  const auto nodes_at = [&](int depth) {
    return depth == 0 ? static_cast<double>(positions_.size()) : finished_[depth - 1].nodes;
  };
  double growth = deepest() == 1 ? nodes_at(1) / nodes_at(0) : std::sqrt(nodes_at(deepest()) / nodes_at(deepest() - 2));
  const bool pruning_is_to_come = deepest() == 1 && contender_.algorithm != Algorithm::minmax;
  if (pruning_is_to_come) growth = std::pow(growth, 0.6);
  if (contender_.kind == ContenderKind::minimal_tree) growth = std::pow(growth, 1.5);  // Finding it takes far longer.
  double seconds = finished_[std::min(goal, deepest()) - 1].seconds_on_the_clock;
  for (int ply = deepest(); ply < goal; ++ply) seconds *= std::max(1.0, std::min<double>(growth, empties_ - ply));
  return seconds;
}

/// A run that a hiccup could have put over its limit gets a second chance.
DepthSeries::Run DepthSeries::attempt(int depth, double limit) const {
  const Run first = run(depth, limit);
  return first.trials.empty() && limit < longest_hiccup ? run(depth, limit) : first;
}

DepthSeries::Run DepthSeries::run(int depth, double limit) const {
  if (options_.on_search) options_.on_search(contender_, depth, estimate(depth));
  const Deadline deadline{Seconds(limit)};
  SearchOptions how = search_;
  how.stop = [&] { return deadline.passed() || (options_.stop && options_.stop()); };
  Run done;
  try {
    for (const Position& position : positions_) {
      throw_if_stopped(options_.stop);
      SearchTrial& trial = done.trials.emplace_back(search(position, depth, how));
      SearchResult& result = trial.result.value();
      done.nodes += static_cast<double>(result.nodes);
      if (contender_.kind == ContenderKind::other_program) {  // Our own search has given the size of its tree.
        const auto other = options_.other(position, contender_.algorithm, depth, limit - done.seconds_on_the_clock);
        if (!other) return {.seconds_on_the_clock = std::min(deadline.spent().count(), limit)};
        const auto value = std::clamp<std::int64_t>(other->value, -max_evaluation, max_evaluation);
        result = {.depth = depth, .value = static_cast<int>(value)};
        trial.seconds = other->seconds;
        how.stop = options_.stop;  // The program's start-up must not count against the limit.
      }
      done.seconds_on_the_clock += trial.seconds + result.ordering_seconds;
    }
  } catch (const Interrupted&) {
    throw_if_stopped(options_.stop);
    return {.seconds_on_the_clock = deadline.spent().count()};
  }
  return done;
}

SearchTrial DepthSeries::search(const Position& position, int depth, const SearchOptions& how) const {
  const auto start = std::chrono::steady_clock::now();
  for (int runs = 1;; ++runs) {
    SearchResult result = contender_.kind == ContenderKind::minimal_tree
                              ? SearchResult{.depth = depth, .nodes = engine_.minimal_tree(position, depth, how)}
                              : engine_.search(position, depth, how);
    const double seconds = seconds_since(start), ordering = result.ordering_seconds;
    if (seconds >= options_.least_timed_seconds)
      return {contender_, std::move(result), std::max(seconds / runs - ordering, 0.0)};
  }
}

}  // namespace othorro
