// What the results of a match say. The two games of a pair share an opening, so the pair is the unit of sampling.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <vector>

#include "othorro/match.hpp"

namespace othorro {
namespace {

constexpr double confidence = 0.95;

/// The chance that |T| < sqrt(freedom) * tan(angle), for Student's T. With whole degrees of freedom it is a finite sum.
double student_coverage(double angle, int freedom) {
  const bool odd = freedom % 2 != 0;
  const double cosine = std::cos(angle);
  double sum = 0;
  double term = odd ? cosine : 1;
  for (int k = odd ? 3 : 2; k <= freedom; k += 2) {
    sum += term;
    term *= cosine * cosine * (k - 1) / k;
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

/// Finds where `holds` stops being true, between `inside` and `outside`. It never evaluates `holds` at either end.
template <class Holds>
double bisect(double inside, double outside, const Holds& holds) {
  for (int step = 0; step < 45; ++step) {
    const double middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

/// The t for which the chance of |T| < t is `confidence`.
double student_quantile(int freedom) {
  const auto too_narrow = [&](double angle) { return student_coverage(angle, freedom) < confidence; };
  return std::sqrt(freedom) * std::tan(bisect(0, std::numbers::pi / 2, too_narrow));
}

Estimate estimate_mean(const std::vector<double>& samples) {
  const int count = static_cast<int>(samples.size());
  if (count == 0) return {};
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (count == 1) return {.value = mean};

  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double error = student_quantile(count - 1) * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - error, mean + error};
}

std::optional<double> elo(std::optional<double> score) {
  if (!score || *score <= 0 || *score >= 1) return std::nullopt;
  return 400 * std::log10(*score / (1 - *score));
}

/// Rao's score test: whether pairs whose true mean is `mean` could well have given these counts of each score.
///
/// It takes its variance not from the sample but from the likeliest distribution on 0..1 that has that mean. That is
/// the sample with each score x weighted by 1 / (1 + tilt * (x - mean)), and any weight left over put on 0 or 1. Its
/// variance comes to (sample mean - mean) / tilt, which turns the usual statistic into the product at the end.
bool is_plausible_mean(double mean, const std::map<double, int>& counts) {
  constexpr double normal_quantile = 1.959964;  // At our confidence.
  const auto excess = [&](double tilt) {
    double sum = 0;
    for (const auto& [score, count] : counts) sum += count * (score - mean) / (1 + tilt * (score - mean));
    return sum;
  };
  // Beyond these ends a score of 1, or of 0, would weigh less than nothing.
  const double tilt = bisect(-1 / (1 - mean), 1 / mean, [&](double tried) { return excess(tried) > 0; });
  return tilt * excess(0) < normal_quantile * normal_quantile;
}

Estimate estimate_elo(const std::vector<double>& scores) {
  Estimate score = estimate_mean(scores);
  if (score.value && score.low && score.high) {
    // Often nearly every pair is split. The sample's variance then rests on a few pairs or none, and Student's interval
    // is too narrow away from the draw; the score test's is too narrow towards it. Each end is the wider of the two.
    std::map<double, int> counts;
    for (const double each : scores) ++counts[each];
    const auto plausible = [&](double mean) { return is_plausible_mean(mean, counts); };
    if (*score.value > 0) score.low = std::min(*score.low, bisect(*score.value, 0, plausible));
    if (*score.value < 1) score.high = std::max(*score.high, bisect(*score.value, 1, plausible));
  }
  return {elo(score.value), elo(score.low), elo(score.high)};
}

bool first_wins(const GameResult& game) {
  return game.winner == (game.first_side == Side::black ? Winner::black : Winner::white);
}

double points(const GameResult& game) {
  if (game.winner == Winner::draw) return 0.5;
  return first_wins(game) ? 1 : 0;
}

void add(Tally& tally, const GameResult& game) {
  if (game.winner == Winner::draw) {
    ++tally.draws;
  } else {
    ++(first_wins(game) ? tally.wins : tally.losses);
  }
}

}  // namespace

MatchStatistics grouped_statistics(std::span<const GameResult> results, const PairGroups& groups) {
  MatchStatistics statistics;
  std::map<int, GameResult> by_number;  // Sums in a fixed order round the same way on any number of threads.
  for (const GameResult& game : results) {
    add(statistics.total, game);
    add(game.first_side == Side::black ? statistics.as_black : statistics.as_white, game);
    by_number[game.number] = game;
  }

  struct Sums {
    double margin = 0;
    double points = 0;
    int games = 0;
  };
  std::map<int, Sums> by_group;
  for (const auto& [number, game] : by_number) {
    if (number % 2 != 0 || !by_number.contains(number - 1)) continue;
    const GameResult& twin = by_number.at(number - 1);
    ++statistics.pairs;
    Sums& sums = by_group[groups.group_of(number / 2 - 1)];
    sums.margin += game.margin + twin.margin;
    sums.points += points(game) + points(twin);
    sums.games += 2;
  }
  std::vector<double> margins;
  std::vector<double> scores;
  for (const auto& [group, sums] : by_group) {
    margins.push_back(sums.margin / sums.games);
    scores.push_back(sums.points / sums.games);
  }
  statistics.independent_pairs = static_cast<int>(margins.size());
  statistics.margin = estimate_mean(margins);
  statistics.elo = estimate_elo(scores);
  return statistics;
}

std::optional<double> Estimate::error() const {
  if (!low || !high) return std::nullopt;
  return (*high - *low) / 2;
}

int MatchStatistics::wins_of(Side colour) const {
  return colour == Side::black ? as_black.wins + as_white.losses : as_white.wins + as_black.losses;
}

}  // namespace othorro
