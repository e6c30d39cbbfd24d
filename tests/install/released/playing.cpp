// The released games, players, matches and GTP server.
#include <othorro/combat.hpp>
#include <othorro/game.hpp>
#include <othorro/gtp.hpp>
#include <othorro/match.hpp>
#include <othorro/notation.hpp>
#include <othorro/player.hpp>

#include "checks.hpp"

using namespace othorro;
using namespace std::chrono_literals;

/// A caller's own player. A new pure virtual function would break it.
class FirstMove : public Player {
 public:
  [[nodiscard]] std::string name() const override { return "first move"; }
  Square choose(const Game& game, const ChooseOptions&) override { return Engine().legal_moves(game.position()).at(0); }
};

void use_players() {
  const Engine engine;
  const Game start(Position::start(4));
  Game game = start;
  game.play(engine, Square{0, 2});
  REQUIRE(game.start() == start.position() && game.moves().size() == 1 && game.continues(start));
  game.rewind(engine, 0);
  REQUIRE(game.position() == start.position());

  const PlayerOptions options{EngineOptions{.hash_mib = 1}, 30s};
  const ChooseOptions choosing{[] { return false; }, 1ms};
  REQUIRE(options.engine.hash_mib == 1U && options.gtp_timeout == 30s && choosing.stop && choosing.time);
  const char* const other = R"(gtp:while read -r line; do printf '= c1\n\n'; done)";
  for (const char* name : {"greedy", "minmax:1", "alpha-beta:1", "ordered:1", "random:1", "best:0.01", other}) {
    const std::unique_ptr<Player> player = make_player(name, options);
    REQUIRE(player->name() == name && engine.play(start.position(), player->choose(start, choosing)) != game.start());
  }

  const auto greedy = make_player("greedy");
  const Game played = combat(engine, start, *greedy, *greedy);
  REQUIRE(to_string(played.moves()) == "c1 d1 d2 c2" && winner(played.position()) == Winner::white);
  FirstMove own;
  std::size_t reports = 0;
  const CombatOptions watching{choosing.stop, [&](const Game&) { ++reports; }};
  const Game watched = combat(engine, start, own, *greedy, watching);
  REQUIRE(watched.moves().size() == reports && watching.stop && watching.on_move);
  take_by_name(&make_player, &combat, &Game::play, &Game::rewind, &Player::choose);
}

void use_matches() {
  const Engine engine;
  const Game start(Position::start(8));
  const OpeningOptions drawing{6, 1, [] { return false; }};
  REQUIRE(drawing.plies == 6 && drawing.seed == 1 && drawing.stop);
  const std::vector<Opening> openings = draw_openings(engine, start.position(), 2, drawing);
  REQUIRE(openings == draw_openings(engine, start.position(), 2) && to_string(openings[1]) == "h2 h1 a8 b7 g1 f1");

  const PlayerFactory first = [] { return make_player("greedy"); };
  const PlayerFactory second = [] { return std::make_unique<FirstMove>(); };
  int games = 0;
  const MatchOptions options{2, drawing.stop, [&](const GameResult&, const Game&) { ++games; }};
  const std::vector<GameResult> results = match(engine, start, openings, first, second, options);
  REQUIRE(results == match(engine, start, openings, first, second) && games == 4);
  REQUIRE(options.threads == 2 && options.stop && options.on_game);
  const auto [number, first_side, margin, victor] = results.at(1);
  REQUIRE(results[1] == GameResult{2, Side::white, margin, victor} && results[1].number == number);
  REQUIRE(results[1].first_side == first_side && results[1].margin == margin && results[1].winner == victor);

  const MatchStatistics found = match_statistics(results);
  const MatchStatistics statistics{found.total, found.as_black, found.as_white, found.pairs, found.margin, found.elo};
  const auto [wins, losses, draws] = statistics.total;
  REQUIRE(statistics.total == Tally{wins, losses, draws} && statistics.total.games() == 4 && statistics.pairs == 2);
  REQUIRE(found.as_black.wins + found.as_white.wins == wins && found.total.losses == 4 - wins && !found.total.draws);
  const auto [value, low, high] = statistics.margin;
  REQUIRE(value && low <= value && value <= high);
  const Estimate estimate{2, 1, 5};
  REQUIRE(estimate.value == 2 && estimate.low == 1 && estimate.high == 5 && estimate.error() == 2);
  take_by_name(&draw_openings, &match, &match_statistics);
}

void use_gtp() {
  const GtpOptions options{EngineOptions{Backend::reference}, [] { return false; }};
  REQUIRE(options.engine.backend == Backend::reference && options.stop);
  GtpServer server(Game(Position::start(9)), std::make_unique<FirstMove>(), options);
  REQUIRE(server.reply("1 play black i2") == "=1 \n\n" && server.game().moves().size() == 1 && !server.finished());
  GtpServer plain(server.game(), make_player("greedy"));
  REQUIRE(plain.reply("quit") == "= \n\n" && plain.finished());
}
