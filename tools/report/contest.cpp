#include "report/contest.hpp"

#include <chrono>
#include <utility>

namespace othorro {
inline namespace report {
namespace {

Json tally_as_json(const Tally& tally) {
  return Json().set("first_wins", tally.wins).set("second_wins", tally.losses).set("draws", tally.draws);
}

}  // namespace

class Contestant::TimedPlayer final : public Player {
 public:
  explicit TimedPlayer(Contestant& contestant) : contestant_(contestant), player_(contestant.untimed_()) {}

  [[nodiscard]] std::string name() const override { return player_->name(); }
  void check_board(const Position& position) const override { player_->check_board(position); }

  Square choose(const Game& game, const ChooseOptions& options) override {
    const auto start = std::chrono::steady_clock::now();
    const Square move = player_->choose(game, options);
    contestant_.nanoseconds_ += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    ++contestant_.moves_;
    return move;
  }

 private:
  Contestant& contestant_;
  std::unique_ptr<Player> player_;
};

Contestant::Contestant(std::string name, PlayerFactory factory)
    : name_(std::move(name)), untimed_(std::move(factory)) {}

PlayerFactory Contestant::factory() {
  return [this] { return std::make_unique<TimedPlayer>(*this); };
}

std::optional<double> Contestant::seconds_a_move() const {
  if (moves_ == 0) return std::nullopt;
  return 1e-9 * static_cast<double>(nanoseconds_) / static_cast<double>(moves_);
}

int wins_of(Side colour, const MatchStatistics& match) {
  return colour == Side::black ? match.as_black.wins + match.as_white.losses
                               : match.as_white.wins + match.as_black.losses;
}

Json match_as_json(const MatchStatistics& match, const Contestant& first, const Contestant& second, bool complete) {
  const auto interval = [](const Estimate& estimate) { return std::vector{estimate.low, estimate.high}; };
  Json json;
  json.set("games", match.total.games()).set("first_wins", match.total.wins).set("second_wins", match.total.losses);
  json.set("draws", match.total.draws).set("mean_margin", match.margin.value);
  json.set("margin_error", match.margin.error()).set("margin_interval", interval(match.margin));
  json.set("elo", match.elo.value).set("elo_error", match.elo.error()).set("elo_interval", interval(match.elo));
  json.set("black_wins", wins_of(Side::black, match)).set("white_wins", wins_of(Side::white, match));
  json.set("independent_pairs", match.pairs);
  json.set("first_as_black", tally_as_json(match.as_black)).set("first_as_white", tally_as_json(match.as_white));
  json.set("complete", complete).set("first", first.name()).set("second", second.name());
  return json.set("first_seconds", first.seconds_a_move()).set("second_seconds", second.seconds_a_move());
}

}  // namespace report
}  // namespace othorro
