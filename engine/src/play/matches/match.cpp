// Plays the games of a match on several threads.
#include "othorro/match.hpp"

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>

#include "base/core/range.hpp"
#include "base/runtime/team.hpp"
#include "othorro/combat.hpp"

namespace othorro {
namespace {

/// The two players that one thread uses for all its games.
struct Rivals {
  std::unique_ptr<Player> first;
  std::unique_ptr<Player> second;
};

class Match {
 public:
  Match(const Engine& engine, const OpeningSource& openings, const MatchOptions& options)
      : engine_(engine), openings_(openings), options_(options) {}

  /// One thread's share: takes games until none is left. It makes no players unless it gets a game.
  void work(Rivals& rivals, const PlayerFactory& first, const PlayerFactory& second, const StopCheck& stop) {
    while (const std::optional<Fixture> fixture = next_fixture()) {
      if (stop()) throw Interrupted();
      if (!rivals.first) rivals = {first(), second()};
      play(*fixture, rivals, stop);
    }
  }

  /// Once every thread has ended.
  std::vector<GameResult> results() && {
    std::sort(results_.begin(), results_.end(), [](const auto& a, const auto& b) { return a.number < b.number; });
    return std::move(results_);
  }

 private:
  struct Fixture {
    int number;
    Game opening;
  };

  std::optional<Fixture> next_fixture() {
    const std::lock_guard lock(drawing_);
    if (begun_ % 2 == 0 && !drawn_out_) {
      drawn_out_ = true;  // It stays so if the source throws.
      opening_ = openings_();
      drawn_out_ = !opening_;
    }
    if (drawn_out_ || !opening_) return std::nullopt;
    return Fixture{++begun_, *opening_};
  }

  void play(const Fixture& fixture, const Rivals& rivals, const StopCheck& stop) {
    const Side side = fixture.number % 2 == 1 ? Side::black : Side::white;
    Player& black = side == Side::black ? *rivals.first : *rivals.second;
    Player& white = side == Side::black ? *rivals.second : *rivals.first;

    const double share_per_move = 1.0 / (1 + fixture.opening.position().count(Cell::empty));
    double reported = 0;
    const auto on_move = [&](const Game& game) {
      if (game.moves().back().is_pass()) return;
      reported += share_per_move;
      advance(share_per_move);
    };
    Game game = fixture.opening;
    try {
      game = combat(engine_, game, black, white, {.stop = stop, .on_move = on_move});
    } catch (const Error& error) {
      throw Error("game " + std::to_string(fixture.number) + ": " + error.what());
    }
    advance(1 - reported);

    const Position& end = game.position();
    const std::lock_guard lock(reporting_);
    results_.push_back({fixture.number, side, end.count(disc(side)) - end.count(disc(opponent(side))), winner(end)});
    if (options_.on_game) options_.on_game(results_.back(), game);
  }

  void advance(double games) {
    if (!options_.on_progress) return;
    const std::lock_guard lock(reporting_);
    options_.on_progress(played_ += games);
  }

  const Engine& engine_;
  const OpeningSource& openings_;
  const MatchOptions& options_;

  std::mutex drawing_;  // For the next three.
  int begun_ = 0;
  std::optional<Game> opening_;
  bool drawn_out_ = false;

  std::mutex reporting_;  // For the next two, and the caller's callbacks.
  std::vector<GameResult> results_;
  double played_ = 0;
};

}  // namespace

std::vector<GameResult> play_match(const Engine& engine, const OpeningSource& openings, const PlayerFactory& first,
                                   const PlayerFactory& second, const MatchOptions& options) {
  check_range("the thread count", options.threads, 1, max_threads);
  Match games(engine, openings, options);
  Team team(options.threads, options.stop);

  // Another engine may take seconds to leave. So the players outlive the job, which lets the other threads hear of a
  // failure at once, and then all leave at the same time.
  std::vector<Rivals> rivals(options.threads);
  const auto dismiss = [&] { team.run([&](int member) { rivals[member] = {}; }); };
  try {
    team.run([&](int member) { games.work(rivals[member], first, second, team.stop_check()); });
  } catch (...) {
    dismiss();
    throw;
  }
  dismiss();
  return std::move(games).results();
}

std::vector<GameResult> match(const Engine& engine, const Game& start, std::span<const Opening> openings,
                              const PlayerFactory& first, const PlayerFactory& second, const MatchOptions& options) {
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<Game> {
    if (taken == openings.size()) return std::nullopt;
    Game game = start;
    try {
      for (const Move move : openings[taken++]) game.play(engine, move);
    } catch (const Error& error) {
      throw Error("game " + std::to_string(2 * taken - 1) + ": " + error.what());
    }
    return game;
  };
  return play_match(engine, next, first, second, options);
}

}  // namespace othorro
