// Games, the players and combat.
#include "othorro/combat.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "base/core/random.hpp"
#include "othorro/advice.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/reader.hpp"

namespace othorro {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

Game fight(const Position& start, const std::string& black, const std::string& white,
           const EngineOptions& options = {}) {
  return combat(Engine(options), Game(start), *make_player(black, {options}), *make_player(white, {options}));
}

Game game_of(const Position& start, std::string_view moves) {
  Game game(start);
  for (const Move move : parse_moves(moves, start)) game.play(Engine(), move);
  return game;
}

void expect_known_games(const EngineOptions& options, const std::string& algorithm) {
  std::ifstream file(OTHORRO_TEST_DATA "/combat.txt");
  int games = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('%')) continue;
    std::string size, black, white, expected;
    std::getline(std::istringstream(line + ' ') >> size >> black >> white >> std::ws, expected);
    const Game game =
        fight(Position::start(number_in<int>(size).value()), algorithm + black, algorithm + white, options);
    std::string found = to_string(winner(game.position())) + ' ' + board_string(game.position()) + ' ';
    for (const Move move : game.moves()) found += to_string(move) + ' ';
    EXPECT_EQ(found, expected) << algorithm << " on " << to_string(options.backend);
    ++games;
  }
  EXPECT_EQ(games, 11);
}

TEST(Combat, KnownGamesOnTheReference) {
  for (const char* algorithm : {"minmax:", "alpha-beta:"})
    expect_known_games({.backend = Backend::reference}, algorithm);
}

TEST(Combat, KnownGamesOnEveryInstructionSet) {
  for (const Isa isa : supported_isas()) {
    SCOPED_TRACE(to_string(isa));
    for (const char* algorithm : {"minmax:", "alpha-beta:", "ordered:"}) expect_known_games({.isa = isa}, algorithm);
  }
}

TEST(Combat, GreedyIsDepthZero) {
  EXPECT_EQ(fight(Position::start(6), "greedy", "greedy").moves(),
            fight(Position::start(6), "minmax:0", "minmax:0").moves());
}

TEST(Combat, RecordsForcedPassesButNotTheClosingOnes) {
  const Game given = game_of(Position::start(4), "a3 d1 a4 d3 c1 b3 c3 d4");
  const auto player = make_player("greedy");
  std::size_t reports = 0;
  const Game game = combat(Engine(), given, *player, *player, {.on_move = [&](const Game&) { ++reports; }});
  EXPECT_TRUE(game.moves().at(8).is_pass());
  EXPECT_FALSE(game.moves().back().is_pass());
  EXPECT_EQ(Engine().status(game.position()), Status::over);
  EXPECT_EQ(reports, game.moves().size() - 8);
}

TEST(Combat, NamesAPlayerThatCheats) {
  struct Cheat : Player {
    [[nodiscard]] std::string name() const override { return "cheat"; }
    Square choose(const Game&, const ChooseOptions&) override { return {0, 0}; }
  } cheat;
  EXPECT_THAT([&] { combat(Engine(), Game(Position::start(6)), *make_player("greedy"), cheat); },
              ThrowsMessage<Error>(HasSubstr("cheat (White) at move 2")));
}

TEST(Game, RewindsAndKnowsItsPast) {
  const Game early = game_of(Position::start(4), "a3 d1");
  Game game = game_of(Position::start(4), "a3 d1 a4 d3 c1 b3 c3 d4 pass");
  EXPECT_TRUE(game.continues(early));
  EXPECT_FALSE(early.continues(game));
  EXPECT_FALSE(game.continues(game_of(Position::start(4), "c1")));
  EXPECT_FALSE(game.continues(Game(Position::start(5))));
  game.rewind(Engine(), 2);
  EXPECT_THROW(game.play(Engine(), Square{0, 0}), Error);
  EXPECT_EQ(game.position(), early.position());
  EXPECT_EQ(game.moves(), early.moves());
}

TEST(Players, BadNamesAreRefused) {
  for (const char* name : {"", "greedy:1", "minmax", "minmax:-1", "ordered:255", "alpha-beta:2x", "random", "random:-1",
                           "random:18446744073709551616", "best:0", "best:nan", "best:inf", "gtp", "gtp: ", "edax"}) {
    EXPECT_THAT([&] { make_player(name); }, ThrowsMessage<Error>(HasSubstr("expected"))) << name;
  }
  for (const char* name : {"ordered:1", "best:1"}) {
    EXPECT_THAT([&] { make_player(name, {{.backend = Backend::reference}}); },
                ThrowsMessage<Error>(HasSubstr("no ordered search")));
  }
}

TEST(Players, WeighTheTermsThatTheirNamesGive) {
  const Engine engine;
  const Position start = Position::start(6);
  const Evaluation weighted = [&](Side player, const Position& position, Side to_move) {
    return (player == to_move ? 1 : -1) * (3 * engine.mobility(position) - material(position));
  };
  Game expected(start);
  while (const auto move = engine.search(expected.position(), 3, {.evaluation = weighted}).best_move) {
    expected.play(engine, *move);
  }
  ASSERT_NE(expected.moves(), fight(start, "ordered:2", "ordered:2").moves());
  for (const std::string algorithm : {"minmax", "alpha-beta", "ordered"}) {
    const std::string name = algorithm + ":2:mobility=3,material=-1";
    EXPECT_EQ(to_string(fight(start, name, name).moves()), to_string(expected.moves())) << name;
  }
  EXPECT_THAT([] { make_player("ordered:2:mobility=1,edges=2"); }, ThrowsMessage<Error>(HasSubstr("term 'edges'")));
}

TEST(Players, RefuseAPositionWithNoMove) {
  EXPECT_THROW(make_player("random:1")->choose(Game(Position::start(2)), {}), Error);
}

TEST(Players, Stop) {
  for (const char* name : {"minmax:30", "ordered:50", "best:1000", "gtp:sleep 1000"}) {
    EXPECT_THROW(make_player(name)->choose(Game(Position::start(8)), {.stop = [] { return true; }}), Interrupted)
        << name;
  }
}

TEST(RandomPlayer, RepeatsOnEveryPlatform) {
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
  EXPECT_EQ(to_string(fight(Position::start(4), "random:1", "random:2").moves()),
            "d2 d3 c1 d1 b4 b3 c4 d4 a3 c3 a4 c2");
}

TEST(RandomPlayer, ChoosesEvenly) {
  std::map<Square, int> counts;
  for (int seed = 0; seed < 2000; ++seed) {
    ++counts[make_player("random:" + std::to_string(seed))->choose(Game(Position::start(8)), {})];
  }
  ASSERT_EQ(counts.size(), 4U);
  for (const auto& [square, count] : counts) EXPECT_NEAR(count, 500, 80);  // Four standard deviations.
}

/// Endings of random games, in which the side to move has a choice.
std::vector<Game> endings(const Position& start, int empties, int count) {
  std::vector<Game> games;
  for (int seed = 0; static_cast<int>(games.size()) < count; ++seed) {
    const std::string player = "random:" + std::to_string(seed);
    Game game = fight(start, player, player);
    game.rewind(Engine(), start.count(Cell::empty) - empties);
    if (Engine().legal_moves(game.position()).size() > 1) games.push_back(game);
  }
  return games;
}

TEST(BestPlayer, PlaysEndingsPerfectly) {
  Engine engine;
  const auto best = make_player("best:1000");
  for (const Position& start : {Position::start(6), Position::start(6, Topology::flat), Position::start(9)}) {
    for (const Game& game : endings(start, 8, 6)) {
      const Position end = combat(engine, game, *best, *best).position();
      const int sign = end.side() == game.position().side() ? 1 : -1;
      EXPECT_EQ(sign * final_score(end), engine.solve(game.position()).score) << to_string(game.position());
    }
  }
}

/// Whether `player`, with no time at all, wins `game` for `side` against perfect play.
bool wins_without_time(Engine& engine, Player& player, Side side, Game game) {
  while (engine.status(game.position()) != Status::over) {
    const bool chooses = game.position().side() == side && engine.status(game.position()) == Status::play;
    game.play(engine, chooses ? player.choose(game, {.time = 0s}) : *engine.solve(game.position()).best_move);
  }
  return winner(game.position()) == (side == Side::black ? Winner::black : Winner::white);
}

/// Whether `player`, with no time at all, wins `game` against every defence. Taking each back makes it jump about.
bool wins_every_line(const Engine& engine, Player& player, Side side, const Game& game) {
  std::vector<Move> turns = engine.turns(game.position());
  if (turns.empty()) return winner(game.position()) == (side == Side::black ? Winner::black : Winner::white);
  if (game.position().side() == side && !turns.front().is_pass()) turns = {player.choose(game, {.time = 0s})};
  return std::all_of(turns.begin(), turns.end(), [&](Move move) {
    Game next = game;
    next.play(engine, move);
    return wins_every_line(engine, player, side, next);
  });
}

/// One move with all the time that it needs proves the win. The rest, with none, must keep it.
void expect_wins_kept(const std::vector<Game>& games) {
  Engine engine;
  int thrown_away_without_proof = 0;
  int tried_in_full = 0;
  for (Game game : games) {
    if (engine.solve(game.position()).score <= 0) continue;
    const Side side = game.position().side();
    const auto best = make_player("best:1000");
    game.play(engine, best->choose(game, {}));
    EXPECT_TRUE(wins_without_time(engine, *best, side, game)) << to_string(game.position());
    if (++tried_in_full <= 3) {
      EXPECT_TRUE(wins_every_line(engine, *best, side, game)) << to_string(game.position());
    }
    thrown_away_without_proof += wins_without_time(engine, *make_player("best:1000"), side, game) ? 0 : 1;
  }
  EXPECT_GT(thrown_away_without_proof, 0);
}

TEST(BestPlayer, KeepsAWinThatTheSolverProved) {
  expect_wins_kept(endings(Position::start(6, Topology::flat), 11, 20));
}

TEST(BestPlayer, KeepsAWinThatTheSearchProved) {
  // Empty squares behind walls put the solver out of reach, while the search still sees every line to its end.
  std::vector<Game> games;
  for (const Game& small : endings(Position::start(6, Topology::flat), 8, 20)) {
    Position large(10);
    large.set_side(small.position().side());
    for (int row = -1; row <= 6; ++row) {
      for (int column = -1; column <= 6; ++column) {
        const bool inside = row >= 0 && row < 6 && column >= 0 && column < 6;
        large.set({row, column}, inside ? small.position().at({row, column}) : Cell::wall);
      }
    }
    games.emplace_back(large);
  }
  expect_wins_kept(games);
}

TEST(BestPlayer, DropsAProofThatAnotherHandDeclined) {
  const Engine engine;
  Game game(parse_position("-XX-----O--------XO" + std::string(45, '-') + " X").position);
  const auto best = make_player("best:0.02");
  game.play(engine, best->choose(game, {}));  // h3, which wipes White out in three plies.
  // Someone else goes on for both sides, far past the depth of the proof, and never ends the game.
  while (game.moves().size() < 40) {
    const std::vector<Move> turns = engine.turns(game.position());
    const auto goes_on = std::find_if(turns.begin(), turns.end(), [&](Move move) {
      return engine.status(engine.play(game.position(), move)) != Status::over;
    });
    ASSERT_NE(goes_on, turns.end());
    game.play(engine, *goes_on);
  }
  for (int side = 0; side < 2; ++side) {
    const Square move = best->choose(game, {.time = 0s});
    EXPECT_EQ(move, make_player("best:0.02")->choose(game, {.time = 0s}));
    game.play(engine, move);
  }
}

TEST(BestPlayer, WithAnotherEvaluationAndNoTimeItIsGreedy) {
  const Game game(parse_position("XOO-OO--O---O--O X").position);
  EXPECT_EQ(make_player("best:1:mobility=1,material=1")->choose(game, {.time = 0s}),
            make_player("greedy")->choose(game, {}));
  EXPECT_EQ(make_player("best:1:frontier=-1")->choose(game, {.time = 0s}),
            make_player("ordered:0:frontier=-1")->choose(game, {}));
  EXPECT_THROW(make_player("best:1:learnt"), Error);
  EXPECT_THROW(make_player("best:1:learned")->check_board(Position::start(4)), Error);
}

TEST(Adviser, ProvesAWipeOutOnATorus) {
  const Game game(parse_position("-XX-----O--------XO" + std::string(45, '-') + " X").position);
  const Advice advice = Adviser(1s).advise(game);
  EXPECT_EQ(advice.winner, Winner::black);
  EXPECT_EQ(to_string(advice.move), "h3");
}

TEST(Adviser, ProvesAnEndingAndOnlyEstimatesTheStart) {
  Engine engine;
  Adviser adviser(1000s);
  for (const Game& game : endings(Position::start(6, Topology::flat), 8, 12)) {
    const Solution solution = engine.solve(game.position());
    const Advice advice = adviser.advise(game);
    EXPECT_EQ(advice.winner, solution.winner);
    EXPECT_EQ(advice.score, solution.score);
    EXPECT_EQ(-engine.solve(engine.play(game.position(), advice.move)).score, solution.score);
  }
  const Advice early = adviser.advise(Game(Position::start(8)), {.time = 0s});
  EXPECT_FALSE(early.winner || early.score);
  EXPECT_EQ(early.value, engine.search(Position::start(8), early.depth, {.learned = true}).value);
  EXPECT_EQ(early.forecast, early.value / 8.0);
  EXPECT_THROW(adviser.advise(Game(Position::start(2))), Error);
}

}  // namespace
}  // namespace othorro
