// Plays the games of a match on several threads.
#include "othorro/match.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "othorro/combat.hpp"

namespace othorro {
namespace {

class Match {
 public:
  Match(const Engine& engine, const Game& start, std::span<const Opening> openings, const MatchOptions& options)
      : engine_(engine), start_(start), openings_(openings), options_(options), results_(2 * openings.size()) {}

  /// One thread's share: takes games until none is left or some thread has failed.
  void work(const PlayerFactory& make_first, const PlayerFactory& make_second) noexcept {
    // They outlive the `try`, so that the other threads hear of a failure without waiting for a process to end.
    std::unique_ptr<Player> first;
    std::unique_ptr<Player> second;
    try {
      first = make_first();
      second = make_second();
      for (std::size_t index; !failed_ && (index = next_++) < results_.size();) play(index, *first, *second);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  /// Once every thread has ended.
  std::vector<GameResult> results() && {
    if (failure_) std::rethrow_exception(failure_);
    return std::move(results_);
  }

 private:
  void play(std::size_t index, Player& first, Player& second) {
    const int number = static_cast<int>(index) + 1;
    const Side side = index % 2 == 0 ? Side::black : Side::white;
    const CombatOptions options{.stop = [this] { return failed_ || (options_.stop && options_.stop()); }};
    Game game = start_;
    try {
      for (const Move move : openings_[index / 2]) game.play(engine_, move);
      game = side == Side::black ? combat(engine_, game, first, second, options)
                                 : combat(engine_, game, second, first, options);
    } catch (const Error& error) {
      throw Error("game " + std::to_string(number) + ": " + error.what());
    }

    const Position& end = game.position();
    results_[index] = {number, side, end.count(disc(side)) - end.count(disc(opponent(side))), winner(end)};
    const std::lock_guard lock(report_);
    if (options_.on_game) options_.on_game(results_[index], game);
  }

  const Engine& engine_;
  const Game& start_;
  std::span<const Opening> openings_;
  const MatchOptions& options_;
  std::vector<GameResult> results_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::mutex report_;
};

}  // namespace

std::vector<GameResult> match(const Engine& engine, const Game& start, std::span<const Opening> openings,
                              const PlayerFactory& first, const PlayerFactory& second, const MatchOptions& options) {
  if (options.threads < 1 || options.threads > max_threads) {
    throw Error("a match takes 1 to " + std::to_string(max_threads) + " threads, not " +
                std::to_string(options.threads));
  }
  Match games(engine, start, openings, options);
  const auto work = [&] { games.work(first, second); };
  {
    const std::size_t threads = std::min<std::size_t>(options.threads, 2 * openings.size());
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < threads) helpers.emplace_back(work);
    } catch (const std::system_error&) {
      // The system allows no more threads. Fewer play the same games.
    }
    work();
  }
  return std::move(games).results();
}

}  // namespace othorro
