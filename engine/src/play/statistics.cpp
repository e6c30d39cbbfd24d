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

/// The t with |T| < t at our confidence, by bisection.
double student_quantile(int freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (student_coverage(middle, freedom) < confidence ? low : high) = middle;
  }
  return std::sqrt(freedom) * std::tan(low);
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

Estimate estimate_elo(const std::vector<double>& scores) {
  Estimate score = estimate_mean(scores);
  if (score.low) {
    // Often every pair is split, which shows no variance and proves little. So leave room for the share of pairs, all
    // lost or all won, that a sample of this size could have missed.
    const double missed = 1 - std::pow(1 - confidence, 1.0 / static_cast<double>(scores.size()));
    score.low = std::min(*score.low, *score.value * (1 - missed));
    score.high = std::max(*score.high, *score.value * (1 - missed) + missed);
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

std::optional<double> Estimate::error() const {
  if (!low || !high) return std::nullopt;
  return (*high - *low) / 2;
}

MatchStatistics match_statistics(std::span<const GameResult> results) {
  MatchStatistics statistics;
  std::map<int, GameResult> by_number;  // Sums in a fixed order round the same way on any number of threads.
  for (const GameResult& game : results) {
    add(statistics.total, game);
    add(game.first_side == Side::black ? statistics.as_black : statistics.as_white, game);
    by_number[game.number] = game;
  }

  std::vector<double> margins;
  std::vector<double> scores;
  for (const auto& [number, game] : by_number) {
    if (number % 2 != 0 || !by_number.contains(number - 1)) continue;
    const GameResult& twin = by_number.at(number - 1);
    margins.push_back((game.margin + twin.margin) / 2.0);
    scores.push_back((points(game) + points(twin)) / 2);
  }
  statistics.pairs = static_cast<int>(margins.size());
  statistics.margin = estimate_mean(margins);
  statistics.elo = estimate_elo(scores);
  return statistics;
}

}  // namespace othorro
