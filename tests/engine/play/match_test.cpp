// Openings, matches and their statistics.
#include "othorro/match.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "othorro/notation.hpp"

namespace othorro {
namespace {

Position after(Position position, const Opening& opening) {
  for (const Move move : opening) position = Engine().play(position, move);
  return position;
}

PlayerFactory named(const std::string& name) {
  return [name] { return make_player(name); };
}

TEST(Openings, AreAllTheDistinctOnesWhenTooFewExist) {
  const Engine engine;
  for (const auto& [size, plies] : {std::pair{3, 2}, {4, 3}, {4, 7}, {5, 4}, {8, 3}}) {
    const Position start = Position::start(size);
    std::multiset<std::string> expected, found;
    engine.frontier(start, plies, [&](const WeightedPosition& reached) {
      if (engine.status(reached.position) != Status::over) expected.insert(to_string(reached.position));
    });
    for (const Opening& opening : draw_openings(engine, start, 100'000, {.plies = plies})) {
      EXPECT_EQ(static_cast<int>(opening.size()), plies);
      found.insert(to_string(engine.canonical(after(start, opening))));
    }
    EXPECT_EQ(found, expected) << size << "x" << size << ", " << plies << " plies";
  }
}

TEST(Openings, UseTheSymmetriesThatEdgesAndWallsLeave) {
  const auto count = [](const Position& start, int plies) {
    return draw_openings(Engine(), start, 1000, {.plies = plies}).size();
  };
  // The classic game has one first move, and three replies: diagonal, perpendicular and parallel.
  EXPECT_EQ(count(Position::start(8, Topology::flat), 1), 1U);
  EXPECT_EQ(count(Position::start(8, Topology::flat), 2), 3U);

  Position walled = Position::start(8);
  walled.set({4, 4}, Cell::wall);
  EXPECT_EQ(count(walled, 1), 2U);  // The reflection in the main diagonal is left.
  walled.set({3, 5}, Cell::wall);
  EXPECT_EQ(count(walled, 1), 4U);
}

TEST(Openings, NoneOutlastsTheGame) {
  EXPECT_TRUE(draw_openings(Engine(), Position::start(3), 10).empty());
  EXPECT_TRUE(draw_openings(Engine(), Position::start(8), 10, {.plies = 60}).empty());
  EXPECT_THROW(draw_openings(Engine(), Position::start(8), 10, {.plies = -1}), Error);
}

TEST(Openings, RepeatOnEveryPlatform) {
  const auto second = [](std::uint64_t seed) {
    return to_string(draw_openings(Engine(), Position::start(8), 2, {.seed = seed}).at(1));
  };
  EXPECT_EQ(second(1), "h2 h1 a8 b7 g1 f1");
  EXPECT_NE(second(2), second(1));
}

TEST(Match, IsTheSameOnAnyNumberOfThreads) {
  const Engine engine;
  const Game start(Position::start(6));
  const std::vector<Opening> openings = draw_openings(engine, start.position(), 12);
  const auto play = [&](int threads) {
    return match(engine, start, openings, named("ordered:1"), named("random:7"), {.threads = threads});
  };
  const std::vector<GameResult> alone = play(1);
  ASSERT_EQ(alone.size(), 24U);
  for (const int threads : {2, 5, 40}) EXPECT_EQ(play(threads), alone) << threads << " threads";
}

TEST(Match, PlaysEachOpeningWithBothColours) {
  const Engine engine;
  const Game start(Position::start(5));
  const std::vector<Opening> openings = draw_openings(engine, start.position(), 3);
  const auto first = make_player("greedy");
  int games = 0;
  const auto check = [&](const GameResult& result, const Game& game) {
    EXPECT_EQ(result.number, ++games);
    EXPECT_EQ(result.first_side, games % 2 == 1 ? Side::black : Side::white);
    EXPECT_EQ(Opening(game.moves().begin(), game.moves().begin() + 6), openings.at((games - 1) / 2));
    const int black_lead = game.position().count(Cell::black) - game.position().count(Cell::white);
    EXPECT_EQ(result.margin, result.first_side == Side::black ? black_lead : -black_lead);

    Game earlier = game;
    const std::size_t ply = result.first_side == Side::black ? 6 : 7;
    earlier.rewind(engine, ply);
    EXPECT_EQ(game.moves().at(ply), Move(first->choose(earlier, {})));
  };
  match(engine, start, openings, named("greedy"), named("random:1"), {.on_game = check});
  EXPECT_EQ(games, 6);
}

TEST(Match, StopsEveryThread) {
  const Engine engine;
  const Game start(Position::start(8));
  const std::vector<Opening> openings = draw_openings(engine, start.position(), 4);
  EXPECT_THROW(
      match(engine, start, openings, named("greedy"), named("greedy"), {.threads = 3, .stop = [] { return true; }}),
      Interrupted);
  // One thread searches without end, and must give up when the other's player fails.
  EXPECT_THAT([&] { match(engine, start, openings, named("minmax:40"), named("gtp:exit 3"), {.threads = 2}); },
              testing::ThrowsMessage<Error>(testing::StartsWith("game 2: gtp:exit 3 (Black) at move 7")));
}

/// Flat games with these margins for the first player.
std::vector<GameResult> with_margins(const std::vector<int>& margins) {
  std::vector<GameResult> results;
  for (const int margin : margins) {
    const int number = static_cast<int>(results.size()) + 1;
    const Side side = number % 2 == 1 ? Side::black : Side::white;
    const Winner ahead = (margin > 0) == (side == Side::black) ? Winner::black : Winner::white;
    results.push_back({number, side, margin, margin == 0 ? Winner::draw : ahead});
  }
  return results;
}

MatchStatistics of_pairs(int won, int split, int lost) {
  std::vector<int> margins(2 * won, 1);
  for (int pair = 0; pair < split; ++pair) margins.insert(margins.end(), {1, -1});
  margins.insert(margins.end(), 2 * lost, -1);
  return match_statistics(with_margins(margins));
}

TEST(Statistics, MarginIsOverPairs) {
  // The pairs' means are 3, 11, -7, 6 and 10: a standard deviation of 7.2319, and t is 2.7764.
  const MatchStatistics match = match_statistics(with_margins({10, -4, 20, 2, -6, -8, 0, 12, 30, -10}));
  EXPECT_EQ(match.total, (Tally{5, 4, 1}));
  EXPECT_EQ(match.as_black, (Tally{3, 1, 1}));
  EXPECT_EQ(match.as_white, (Tally{2, 3, 0}));
  EXPECT_NEAR(match.margin.value.value(), 4.6, 1e-12);
  EXPECT_NEAR(match.margin.error().value(), 8.97955, 1e-5);
  EXPECT_NEAR(match.elo.value.value(), 34.860, 1e-3);  // 5.5 points of 10.
}

TEST(Statistics, AgreeWithTablesOfStudentsT) {
  for (const auto& [freedom, t] :
       {std::pair{1, 12.7062}, {2, 4.3027}, {3, 3.1824}, {10, 2.2281}, {29, 2.0452}, {1000, 1.9623}}) {
    // One pair at n among n - 1 at 0: the standard error is 1.
    std::vector<int> margins(2 * (freedom + 1), 0);
    margins[0] = margins[1] = freedom + 1;
    EXPECT_NEAR(match_statistics(with_margins(margins)).margin.error().value(), t, 1e-4) << freedom;
  }
}

TEST(Statistics, Elo) {
  const Estimate elo = of_pairs(30, 50, 20).elo;  // 0.55 a game, give or take 1.9842 * 0.035176.
  EXPECT_NEAR(elo.value.value(), 34.860, 1e-3);
  EXPECT_NEAR(elo.low.value(), -13.764, 1e-3);
  EXPECT_NEAR(elo.high.value(), 84.894, 1e-3);
}

TEST(Statistics, SplitPairsDoNotProveEquality) {
  // A kind of pair that makes up 2.95% of all is missed by one sample of 100 in twenty.
  const Estimate elo = of_pairs(0, 100, 0).elo;
  EXPECT_EQ(elo.value, 0.0);
  EXPECT_NEAR(elo.error().value(), 10.257, 1e-3);
}

TEST(Statistics, ASweepHasOneBoundOnly) {
  const Estimate won = of_pairs(100, 0, 0).elo;
  EXPECT_FALSE(won.value || won.high || won.error());
  EXPECT_NEAR(won.low.value(), 606.79, 1e-2);
  const Estimate lost = of_pairs(0, 0, 100).elo;
  EXPECT_FALSE(lost.value || lost.low);
  EXPECT_NEAR(lost.high.value(), -606.79, 1e-2);
}

TEST(Statistics, AGameWithoutItsTwinCountsInTheTalliesOnly) {
  std::vector<GameResult> results = with_margins({50, 50, 4, -2, 50});
  results.erase(results.begin());
  std::swap(results.front(), results.back());
  const MatchStatistics match = match_statistics(results);
  EXPECT_EQ(match.total.games(), 4);
  EXPECT_EQ(match.pairs, 1);
  EXPECT_EQ(match.margin.value, 1.0);
  EXPECT_FALSE(match.margin.error() || match.elo.error());
  EXPECT_FALSE(match_statistics({}).margin.value);
}

}  // namespace
}  // namespace othorro
