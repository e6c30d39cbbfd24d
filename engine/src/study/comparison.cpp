#include "othorro/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/core/deadline.hpp"
#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"

namespace othorro {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

/// One hiccup of the machine can outweigh a short search, so its time is the best of three.
constexpr double short_search = 0.1;
/// A time below this may be nearly all hiccup, so it is taken again before a row is skipped for it.
constexpr double longest_hiccup = 1;

constexpr std::array<Contender, 6> contenders{{{Backend::reference, Algorithm::minmax},
                                               {Backend::reference, Algorithm::alpha_beta},
                                               {Backend::bitboard, Algorithm::minmax},
                                               {Backend::bitboard, Algorithm::alpha_beta},
                                               {Backend::bitboard, Algorithm::ordered},
                                               {Backend::bitboard, Algorithm::ordered, true}}};

EngineOptions engine_for(const Contender& contender, EngineOptions options) {
  options.backend = contender.backend;
  if (contender.without_table) options.hash_mib = 0;
  return options;
}

bool is_wanted(Algorithm algorithm, const ComparisonOptions& options) {
  return options.algorithms.empty() || std::count(options.algorithms.begin(), options.algorithms.end(), algorithm) > 0;
}

/// The limits go by the clock, and so count the time that an order of moves took to find.
double seconds_on_the_clock(const SearchTrial& trial) {
  return trial.seconds + (trial.result ? trial.result->ordering_seconds : 0);
}

std::optional<bool> agreement(const Comparison& comparison, bool compares_moves) {
  std::vector<const SearchResult*> results;
  for (const SearchTrial& row : comparison.rows) {
    if (row.result) results.push_back(&*row.result);
  }
  const bool enough_rows = results.size() >= 2;
  if (const auto& extra = comparison.without_table; extra && extra->result) results.push_back(&*extra->result);
  for (const SearchResult* result : results) {
    if (result->value != results.front()->value) return false;
    if (compares_moves && result->best_move != results.front()->best_move) return false;
  }
  return enough_rows ? std::optional(true) : std::nullopt;
}

}  // namespace

/// One contender's searches at depths 1, 2, 3 and so on. Their times give an estimate for the deeper ones.
class Comparer::DepthSeries {
 public:
  DepthSeries(const Contender& contender, const Position& position, const ComparisonOptions& options)
      : contender_(contender),
        engine_(engine_for(contender, options.engine)),
        position_(position),
        options_(options),
        empties_(position.count(Cell::empty)) {}

  SearchTrial trial_at(int depth) {
    // An estimate from afar is rough, so one that is near the limit earns a closer look.
    const double limit = options_.limit_seconds;
    deepen(depth, limit / 100, 2 * limit);
    if (exceeds(depth, limit) && !exceeds(depth, 30 * limit)) deepen(depth, limit / 8, 2 * limit);
    if (depth == deepest() + 1) deepen(depth, limit, 2 * limit);  // It helps to estimate the next depth.

    const bool is_finished = depth > 0 && depth <= deepest();
    if (!is_finished && depth > 0) {
      if (given_up_) return *given_up_;
      if (exceeds(depth, limit)) return {.contender = contender_, .seconds = estimate(depth)};
    }
    SearchTrial trial = is_finished ? finished_[depth - 1] : attempt(depth, 2 * limit);

    for (int runs = 1; runs < 3 && trial.result && seconds_on_the_clock(trial) < short_search; ++runs) {
      trial.seconds = std::min(trial.seconds, run(depth, no_limit).seconds);
    }
    return trial;
  }

  /// Goes on to `goal` while the next search should take less than `step_limit`. One that takes `limit` is given up.
  void deepen(int goal, double step_limit, double limit) {
    while (!given_up_ && deepest() < std::min(goal, std::max(empties_, 1)) && !exceeds(deepest() + 1, step_limit)) {
      const SearchTrial trial = attempt(deepest() + 1, limit);
      if (trial.result) {
        finished_.push_back(trial);
        deepest_timings_ = 1;
      } else {
        given_up_ = trial;
      }
    }
  }

  [[nodiscard]] int deepest() const { return static_cast<int>(finished_.size()); }

 private:
  /// Whether the search to `goal` should take over `limit`. The estimate multiplies the time of the deepest search, so
  /// that is taken again before the answer is yes.
  bool exceeds(int goal, double limit) {
    while (estimate(goal) > limit && goal > deepest() && deepest_timings_ < 3) {
      const double seconds = seconds_on_the_clock(finished_.back());
      if (seconds >= (deepest_timings_ == 1 ? longest_hiccup : short_search)) break;
      const SearchTrial again = run(deepest(), no_limit);
      if (seconds_on_the_clock(again) < seconds) finished_.back() = again;
      ++deepest_timings_;
    }
    return estimate(goal) > limit;
  }

  /// A search that a hiccup could have put over its limit gets a second chance.
  [[nodiscard]] SearchTrial attempt(int depth, double limit) const {
    const SearchTrial trial = run(depth, limit);
    return trial.given_up && limit < longest_hiccup ? run(depth, limit) : trial;
  }

  [[nodiscard]] SearchTrial run(int depth, double limit) const {
    throw_if_stopped(options_.stop);
    if (options_.on_search) options_.on_search(contender_, depth, estimate(depth));
    SearchOptions search{.algorithm = contender_.algorithm, .whole_board = true};
    set_evaluation(search, options_.evaluation);
    if (contender_.algorithm == Algorithm::alpha_beta) search.order = options_.order;
    const Deadline deadline{Seconds(limit)};
    search.stop = [&] { return deadline.passed() || (options_.stop && options_.stop()); };
    try {
      SearchResult result = engine_.search(position_, depth, search);
      const double seconds = deadline.spent().count() - result.ordering_seconds;
      return {contender_, std::move(result), seconds};
    } catch (const Interrupted&) {
      throw_if_stopped(options_.stop);
      return {.contender = contender_, .seconds = deadline.spent().count(), .given_up = true};
    }
  }

  [[nodiscard]] double nodes_at(int depth) const {
    return depth == 0 ? 1 : static_cast<double>(finished_[depth - 1].result.value_or(SearchResult{}).nodes);
  }

  /// The tree keeps its growth of the last two plies, since pruning makes odd and even ones differ, until the empty
  /// squares run short.
  [[nodiscard]] double estimate(int goal) const {
    if (goal == 0 || deepest() == 0) return 0;
    double growth = deepest() == 1 ? nodes_at(1) : std::sqrt(nodes_at(deepest()) / nodes_at(deepest() - 2));
    const bool pruning_is_to_come = deepest() == 1 && contender_.algorithm != Algorithm::minmax;
    if (pruning_is_to_come) growth = std::pow(growth, 0.6);
    double seconds = seconds_on_the_clock(finished_[std::min(goal, deepest()) - 1]);
    for (int ply = deepest(); ply < goal; ++ply) seconds *= std::max(1.0, std::min<double>(growth, empties_ - ply));
    return seconds;
  }

  Contender contender_;
  Engine engine_;
  Position position_;
  ComparisonOptions options_;
  int empties_;
  std::vector<SearchTrial> finished_;  ///< From depth 1 up.
  int deepest_timings_ = 0;            ///< How often the deepest search has been timed.
  std::optional<SearchTrial> given_up_;
};

std::string search_name(const Contender& contender) {
  return to_string(contender.algorithm) + (contender.without_table ? "-no-table" : "");
}

Comparer::Comparer(const Position& position, const ComparisonOptions& options)
    : compares_moves_(options.order == MoveOrder::list),
      has_table_(options.engine.hash_mib != 0U && is_wanted(Algorithm::ordered, options)) {
  if (!(options.limit_seconds > 0)) throw Error("the limit of a comparison must be above 0 seconds");
  for (const Contender& contender : contenders) {
    if (contender.without_table || is_wanted(contender.algorithm, options)) {
      series_.push_back(std::make_unique<DepthSeries>(contender, position, options));
    }
  }
}

Comparer::~Comparer() = default;

int Comparer::depth_within(double seconds) {
  if (!(seconds > 0)) throw Error("the time for a comparison must be above 0 seconds");
  series_.front()->deepen(max_depth, seconds, no_limit);
  return series_.front()->deepest();
}

Comparison Comparer::compare(int depth) {
  check_range("depth", depth, 0, max_depth);
  Comparison comparison{.depth = depth};
  for (std::size_t row = 0; row + 1 < series_.size(); ++row) comparison.rows.push_back(series_[row]->trial_at(depth));
  if (has_table_ && comparison.rows.back().result) comparison.without_table = series_.back()->trial_at(depth);
  comparison.agree = agreement(comparison, compares_moves_);
  return comparison;
}

std::optional<double> branching_factor(const SearchResult& result) {
  if (result.depth == 0) return std::nullopt;
  const auto nodes = static_cast<double>(result.nodes);
  const auto uniform_tree = [&](double branching) {
    double size = 1;
    for (int ply = 0; ply < result.depth; ++ply) size = 1 + branching * size;
    return size;
  };
  // Bisection: each step finds one binary digit.
  double low = 0;
  double high = std::pow(nodes, 1.0 / result.depth);
  for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
    const double middle = (low + high) / 2;
    (uniform_tree(middle) <= nodes ? low : high) = middle;
  }
  return low;
}

}  // namespace othorro
