// Plays the games of a match on several threads.
#include "othorro/match.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <utility>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"
#include "othorro/combat.hpp"
#include "play/matches/openings.hpp"

namespace othorro {
namespace {

/// The time that one side has taken, on all the threads.
struct ThinkingTime {
  std::atomic<std::int64_t> nanoseconds = 0;
  std::atomic<std::int64_t> moves = 0;

  [[nodiscard]] std::optional<double> seconds_a_move() const {
    if (moves == 0) return std::nullopt;
    return 1e-9 * static_cast<double>(nanoseconds) / static_cast<double>(moves);
  }
};

class TimedPlayer final : public Player {
 public:
  TimedPlayer(std::unique_ptr<Player> player, ThinkingTime& time) : player_(std::move(player)), time_(time) {}

  [[nodiscard]] std::string name() const override { return player_->name(); }
  void check_board(const Position& position) const override { player_->check_board(position); }

  Square choose(const Game& game, const ChooseOptions& options) override {
    const auto start = std::chrono::steady_clock::now();
    const Square move = player_->choose(game, options);
    time_.nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    ++time_.moves;
    return move;
  }

 private:
  std::unique_ptr<Player> player_;
  ThinkingTime& time_;
};

}  // namespace

class Match::Runner {
 public:
  Runner(Contestant first, Contestant second, MatchOptions options)
      : first_(std::move(first)), second_(std::move(second)), options_(std::move(options)) {
    check_range("the thread count", options_.threads, 1, max_threads);
    options_.threads = std::min(options_.threads, 2 * openings_.count());
    std::optional<std::size_t>& hash_mib = options_.players.engine.hash_mib;
    hash_mib = hash_mib.value_or(default_hash_mib) / (2 * options_.threads);

    const Game& start = given_openings().empty() ? options_.start : given_openings().front();
    for (const Contestant* side : {&first_, &second_})
      side->make_player(options_.players)->check_board(start.position());
  }

  void play() {
    // Another engine may take seconds to exit. So the players outlive the job, which lets the other threads hear of a
    // failure at once, and then they are all dismissed at the same time.
    Team team(options_.threads, options_.stop);
    std::vector<Rivals> rivals(options_.threads);
    const auto dismiss = [&] { team.run([&](int member) { rivals[member] = {}; }); };
    try {
      team.run([&](int member) { work(rivals[member], team.stop_check()); });
    } catch (...) {
      dismiss();
      throw;
    }
    dismiss();
  }

  [[nodiscard]] MatchReport report() const {
    return {.first = first_.name,
            .second = second_.name,
            .first_seconds = first_time_.seconds_a_move(),
            .second_seconds = second_time_.seconds_a_move(),
            .planned_games = 2 * openings_.count(),
            .statistics = grouped_statistics(results_, groups_)};
  }

  [[nodiscard]] std::span<const Game> given_openings() const { return openings_.given(); }

 private:
  /// The two players that one thread uses for all its games.
  struct Rivals {
    std::unique_ptr<Player> first;
    std::unique_ptr<Player> second;
  };

  struct Fixture {
    int number;
    Game opening;
  };

  /// One thread's share: takes games until none is left. It makes no players unless it gets a game.
  void work(Rivals& rivals, const StopCheck& stop) {
    while (const std::optional<Fixture> fixture = next_fixture()) {
      throw_if_stopped(stop);
      if (!rivals.first) {
        rivals.first = std::make_unique<TimedPlayer>(first_.make_player(options_.players), first_time_);
        rivals.second = std::make_unique<TimedPlayer>(second_.make_player(options_.players), second_time_);
      }
      play_game(*fixture, rivals, stop);
    }
  }

  std::optional<Fixture> next_fixture() {
    const std::lock_guard lock(drawing_);
    if (begun_ % 2 == 0) opening_ = openings_.next();
    if (!opening_) return std::nullopt;
    return Fixture{++begun_, *opening_};
  }

  void play_game(const Fixture& fixture, const Rivals& rivals, const StopCheck& stop) {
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
      game = combat(referee_, game, black, white, {.stop = stop, .on_move = on_move});
    } catch (const Error& error) {
      throw Error("game " + std::to_string(fixture.number) + ": " + error.what());
    }
    advance(1 - reported);

    const Position& end = game.position();
    const std::lock_guard lock(reporting_);
    results_.push_back({fixture.number, side, end.count(disc(side)) - end.count(disc(opponent(side))), winner(end)});
    groups_.follow(results_.back(), game);
    if (options_.on_game) options_.on_game(results_.back(), game);
  }

  void advance(double games) {
    if (!options_.on_progress) return;
    const std::lock_guard lock(reporting_);
    played_ += games;
    options_.on_progress(played_ / (2 * openings_.count()));
  }

  Contestant first_, second_;
  ThinkingTime first_time_, second_time_;
  MatchOptions options_;
  Engine referee_{options_.players.engine};

  std::mutex drawing_;  // Guards the next three.
  Openings openings_{referee_, options_};
  int begun_ = 0;
  std::optional<Game> opening_;

  std::mutex reporting_;  // Guards the next three, and the calls of on_game and on_progress.
  std::vector<GameResult> results_;
  PairGroups groups_{referee_, openings_.given(), options_.stop};  // Random openings never repeat each other.
  double played_ = 0;
};

Match::Match(Contestant first, Contestant second, MatchOptions options)
    : runner_(std::make_unique<Runner>(std::move(first), std::move(second), std::move(options))) {}

Match::~Match() = default;

void Match::play() { runner_->play(); }
MatchReport Match::report() const { return runner_->report(); }
std::span<const Game> Match::given_openings() const { return runner_->given_openings(); }

}  // namespace othorro
