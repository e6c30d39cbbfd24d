// Openings, matches and their statistics.
#include "othorro/match.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>

#include "base/core/random.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "play/matches/openings.hpp"

namespace othorro {
namespace {

using Opening = std::vector<Move>;

Position after(Position position, const Opening& opening) {
  for (const Move move : opening) position = Engine().play(position, move);
  return position;
}

Contestant named(const std::string& name) {
  return {name, [name](const PlayerOptions& options) { return make_player(name, options); }};
}

/// The first `count` random openings, or all if there are fewer.
std::vector<Opening> drawn(const Position& start, std::size_t count, int plies = 6, std::uint64_t seed = 1) {
  const Engine engine;
  OpeningDrawer drawer(engine, start, plies, seed);
  std::vector<Opening> openings;
  for (std::optional<Opening> next; openings.size() < count && (next = drawer.next());) openings.push_back(*next);
  return openings;
}

std::function<std::optional<Game>()> each_of(const std::vector<Game>& games) {
  return [games, taken = std::size_t{0}]() mutable {
    return taken == games.size() ? std::nullopt : std::optional(games[taken++]);
  };
}

MatchStatistics statistics_of(const std::vector<GameResult>& results) {
  const Engine engine;
  return grouped_statistics(results, PairGroups(engine, {}));
}

TEST(Openings, AreAllTheDistinctOnesWhenTooFewExist) {
  const Engine engine;
  for (const auto& [size, plies] : {std::pair{3, 2}, {4, 3}, {4, 7}, {5, 4}, {8, 3}}) {
    const Position start = Position::start(size);
    std::multiset<std::string> expected, found;
    engine.frontier(start, plies, [&](const WeightedPosition& reached) {
      if (engine.status(reached.position) != Status::over) expected.insert(to_string(reached.position));
    });
    for (const Opening& opening : drawn(start, 100'000, plies)) {
      EXPECT_EQ(static_cast<int>(opening.size()), plies);
      found.insert(to_string(engine.canonical(after(start, opening))));
    }
    EXPECT_EQ(found, expected) << size << "x" << size << ", " << plies << " plies";
  }
}

TEST(Openings, UseTheSymmetriesThatEdgesAndWallsLeave) {
  const auto count = [](const Position& start, int plies) { return drawn(start, 1000, plies).size(); };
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
  EXPECT_TRUE(drawn(Position::start(3), 10).empty());
  EXPECT_TRUE(drawn(Position::start(8), 10, 60).empty());
  EXPECT_THROW(Match(named("greedy"), named("greedy"), {.opening_plies = -1}), Error);
}

/// The 8x8 torus's start in a flat room of 7x7, on a larger board whose other squares no move can reach.
Position walled_in() {
  Position position = Position::start(12);
  for (int index = 0; index < 12; ++index) {
    for (const int wall : {4, 8}) {
      position.set({wall, index}, Cell::wall);
      position.set({index, wall}, Cell::wall);
    }
  }
  return position;
}

TEST(Openings, SquaresBehindWallsDoNotLengthenTheGame) {
  const Engine engine;
  OpeningDrawer drawer(engine, walled_in(), 45, 1);
  EXPECT_FALSE(drawer.next() || drawer.gave_up());
  EXPECT_EQ(drawn(walled_in(), 3, 43).size(), 3U);
}

TEST(Openings, TheSearchForThemEndsThoughNoCountShowsThatThereIsNone) {
  // The last three rows are a closed room with black discs only. Its empty squares look open, but never take a move.
  Position position = Position::start(14, Topology::flat);
  for (int row = 0; row < 14; ++row) {
    for (int column = 0; column < 14; ++column) {
      const bool in_play = row >= 4 && row < 10 && column >= 4 && column < 10;
      if (!in_play && row < 11) position.set({row, column}, Cell::wall);
      if (row >= 11 && column < 2) position.set({row, column}, Cell::black);
    }
  }
  const Engine engine;
  OpeningDrawer drawer(engine, position, 60, 1);
  EXPECT_FALSE(drawer.next());
  EXPECT_TRUE(drawer.gave_up());
}

TEST(Openings, RepeatOnEveryPlatform) {
  const auto second = [](std::uint64_t seed) { return to_string(drawn(Position::start(8), 2, 6, seed).at(1)); };
  EXPECT_EQ(second(1), "h2 h1 a8 b7 g1 f1");
  EXPECT_NE(second(2), second(1));
}

TEST(Match, IsTheSameOnAnyNumberOfThreads) {
  const auto play = [](int threads) {
    std::vector<GameResult> results(24);
    const auto keep = [&](const GameResult& result, const Game&) { results.at(result.number - 1) = result; };
    const Game start(Position::start(6));
    Match(named("ordered:1"), named("random:7"), {.start = start, .games = 24, .threads = threads, .on_game = keep})
        .play();
    return results;
  };
  const std::vector<GameResult> alone = play(1);
  ASSERT_EQ(alone.back().number, 24);
  for (const int threads : {2, 5, 40}) EXPECT_EQ(play(threads), alone) << threads << " threads";
}

TEST(Match, PlaysEachOpeningWithBothColours) {
  const Engine engine;
  const Game start(Position::start(5));
  const std::vector<Opening> openings = drawn(start.position(), 3);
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
  Match(named("greedy"), named("random:1"), {.start = start, .games = 6, .on_game = check}).play();
  EXPECT_EQ(games, 6);
}

TEST(Match, ReadsOnlyTheOpeningsThatItNeedsAndReportsEveryMove) {
  int read = 0;
  std::vector<double> progress;
  MatchOptions options{.openings = [&] { return Game(Position::start(4 + read++)); }, .games = 6};
  options.on_progress = [&](double share) { progress.push_back(share); };
  options.on_game = [&](const GameResult& result, const Game& game) {
    EXPECT_EQ(game.start().size(), 3 + (result.number + 1) / 2);
    EXPECT_NEAR(progress.back(), result.number / 6.0, 1e-9);
  };
  Match match(named("greedy"), named("random:1"), options);
  EXPECT_FALSE(match.report().complete() || match.report().first_seconds);
  match.play();
  EXPECT_EQ(read, 3);
  EXPECT_TRUE(match.report().complete() && match.report().first_seconds > 0);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_NEAR(progress.front(), 1.0 / 13 / 6, 1e-9);
}

TEST(Match, LeavesOutAFinishedOpeningButKeepsOneBoardOnEachTopology) {
  const Game over(Position::start(2)), flat(Position::start(4, Topology::flat));
  const Game torus(parse_position(to_string(flat.start()), Topology::torus).position);
  std::vector<std::string> notes;
  const Match match(named("greedy"), named("greedy"),
                    {.openings = each_of({over, flat, flat, torus}),
                     .opening_plies = 2,
                     .games = 10,
                     .on_note = [&](const std::string& note) { notes.push_back(note); }});
  EXPECT_EQ(match.report().planned_games, 4);
  EXPECT_THAT(notes, testing::ElementsAre(testing::StartsWith("left out 1 finished game:"),
                                          testing::EndsWith("4 games, not 10")));
  EXPECT_THROW(Match(named("greedy"), named("greedy"), {.openings = each_of({over})}), Error);
}

TEST(Match, SharesTheHashTableAmongThePlayersOfItsThreads) {
  std::optional<std::size_t> share;
  const Contestant spy{"spy", [&](const PlayerOptions& options) {
                         share = options.engine.hash_mib;
                         return make_player("greedy");
                       }};
  for (const auto& [games, mib] : {std::pair{10, 20U}, {2, 40U}}) {
    const Match match(spy, spy, {.games = games, .threads = 4, .players = {{.hash_mib = 160}}});
    EXPECT_EQ(share, mib);
  }
}

TEST(Match, StopsEveryThread) {
  std::atomic<bool> stop = false;
  Match stopped(named("greedy"), named("greedy"), {.threads = 3, .stop = [&] { return stop.load(); }});
  stop = true;
  EXPECT_THROW(stopped.play(), Interrupted);
  // One thread searches without end, and must give up when the other's player fails.
  Match failing(named("minmax:40"), named("gtp:exit 3"), {.threads = 2});
  EXPECT_THAT([&] { failing.play(); },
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
  return statistics_of(with_margins(margins));
}

TEST(Statistics, MarginIsOverPairs) {
  // The pairs' means are 3, 11, -7, 6 and 10: a standard deviation of 7.2319, and t is 2.7764.
  const MatchStatistics match = statistics_of(with_margins({10, -4, 20, 2, -6, -8, 0, 12, 30, -10}));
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
    EXPECT_NEAR(statistics_of(with_margins(margins)).margin.error().value(), t, 1e-4) << freedom;
  }
}

TEST(Statistics, Elo) {
  const Estimate elo = of_pairs(30, 50, 20).elo;  // 0.55 a game, give or take 1.9842 * 0.035176.
  EXPECT_NEAR(elo.value.value(), 34.860, 1e-3);
  EXPECT_NEAR(elo.low.value(), -13.764, 1e-3);
  EXPECT_NEAR(elo.high.value(), 84.894, 1e-3);
}

TEST(Statistics, SplitPairsDoNotProveEquality) {
  // Wilson's bound: a kind of pair that none of 100 was may yet be 3.8415 / 103.8415 of all.
  const Estimate elo = of_pairs(0, 100, 0).elo;
  EXPECT_EQ(elo.value, 0.0);
  EXPECT_NEAR(elo.error().value(), 12.859, 1e-3);
}

/// How often the Elo interval holds the truth, in simulated matches whose pairs are won or lost with these chances.
double elo_coverage(int pairs, double won, double lost) {
  constexpr int matches = 10'000;
  Random random(1);
  std::map<std::pair<int, int>, int> outcomes;
  for (int match = 0; match < matches; ++match) {
    std::pair<int, int> decided;
    for (int pair = 0; pair < pairs; ++pair) {
      const double draw = static_cast<double>(random.next()) / 0x1p64;
      decided.first += draw < won ? 1 : 0;
      decided.second += draw > 1 - lost ? 1 : 0;
    }
    ++outcomes[decided];
  }
  const double score = (1 + won - lost) / 2;
  const double truth = 400 * std::log10(score / (1 - score));
  int covered = 0;
  for (const auto& [decided, count] : outcomes) {
    const Estimate elo = of_pairs(decided.first, pairs - decided.first - decided.second, decided.second).elo;
    if (elo.low.value_or(truth) <= truth && truth <= elo.high.value_or(truth)) covered += count;
  }
  return 1.0 * covered / matches;
}

TEST(Statistics, TheEloIntervalCoversWhatItSays) {
  double least = 1;
  double most = 0;
  for (const int pairs : {10, 50, 200}) {
    // So many pairs are won on average. The hardest cases have a few.
    for (const double won : {0.2, 1.0, 3.0, 4.1, 5.7, 7.3}) {
      for (const double lost : {0.0, 0.5, 2.5}) {
        const double coverage = elo_coverage(pairs, won / pairs, lost / pairs);
        EXPECT_GT(coverage, 0.945) << pairs << " pairs, " << won << " won, " << lost << " lost";  // 95%, less noise.
        least = std::min(least, coverage);
        most = std::max(most, coverage);
      }
    }
  }
  std::printf("coverage: %.1f%% to %.1f%%\n", 100 * least, 100 * most);
  EXPECT_NEAR(elo_coverage(100, 0.3, 0.2), 0.95, 0.01);  // And it is no wider than it need be.
}

TEST(Statistics, ASweepHasOneBoundOnly) {
  const Estimate won = of_pairs(100, 0, 0).elo;
  EXPECT_FALSE(won.value || won.high || won.error());
  EXPECT_NEAR(won.low.value(), 566.20, 1e-2);
  const Estimate lost = of_pairs(0, 0, 100).elo;
  EXPECT_FALSE(lost.value || lost.low);
  EXPECT_NEAR(lost.high.value(), -566.20, 1e-2);
}

TEST(Statistics, AGameWithoutItsTwinCountsInTheTalliesOnly) {
  std::vector<GameResult> results = with_margins({50, 50, 4, -2, 50});
  results.erase(results.begin());
  std::swap(results.front(), results.back());
  const MatchStatistics match = statistics_of(results);
  EXPECT_EQ(match.total.games(), 4);
  EXPECT_EQ(match.independent_pairs, 1);
  EXPECT_EQ(match.margin.value, 1.0);
  EXPECT_FALSE(match.margin.error() || match.elo.error());
  EXPECT_FALSE(statistics_of({}).margin.value);
}

}  // namespace
}  // namespace othorro
