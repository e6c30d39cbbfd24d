// What Engine refuses, and how its work is timed and stopped.
#include <gmock/gmock.h>

#include "support/engines.hpp"
#include "support/known_answers.hpp"

namespace othorro::testing {
namespace {

auto refuses(const std::string& cause) { return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause)); }

TEST(Engine, SaysWhyAMoveIsIllegal) {
  for (const Backend backend : {Backend::bitboard, Backend::reference}) {
    const Engine engine({.backend = backend});
    const auto playing = [&](const std::string& text, Move move) {
      return [&engine, text, move] { return engine.play(position(text), move); };
    };
    EXPECT_THAT(playing("start:8", Square{4, 4}), refuses("Black cannot play e5: it flips no disc"));
    EXPECT_THAT(playing("start:8", Square{8, -8}), refuses("a1: the square is taken"));
    EXPECT_THAT(playing("-OO+----- X", Square{1, 0}), refuses("wall"));
    EXPECT_THAT(playing("start:8", Move::pass()), refuses("there is a move to play"));
    EXPECT_THAT(playing("start:2", Move::pass()), refuses("the game is over"));
    EXPECT_EQ(engine.play(position("XX------- X"), Move::pass()), position("XX------- O"));
  }
}

TEST(Engine, StatesItsLimits) {
  const Position start = Position::start(12);
  EXPECT_THAT([] { return Position(65); }, refuses("2 to 64"));
  EXPECT_THAT([] { return Position(64, Topology::flat); }, refuses("2 to 63"));
  EXPECT_THAT([] { return Position::start(5, Topology::flat); }, refuses("even size"));
  EXPECT_THAT([] { return Engine({.threads = 0}); }, refuses("1 to 1024"));
  EXPECT_THAT([] { return Engine({.hash_mib = SIZE_MAX}); }, refuses("cannot allocate"));
  EXPECT_THAT([&] { return Engine().perft(start, 256); }, refuses("0 to 255"));
  EXPECT_THAT([&] { return Engine().search(start, -1); }, refuses("0 to 255"));
  EXPECT_THAT([&] { return Engine().solve(start); }, refuses("limit is 127"));
  EXPECT_THAT([&] { return reference_engine().search(start, 1, {.algorithm = Algorithm::ordered}); },
              refuses("no ordered search"));
  const Evaluation huge = [](Side, const Position&, Side) { return INT32_MIN; };
  EXPECT_THAT([&] { return Engine().search(start, 1, {.evaluation = huge}); }, refuses("the evaluation"));
  const std::vector<WeightedPosition> mixed{{start}, {Position::start(8)}};
  EXPECT_THAT([&] { return Engine().perft(mixed, 1); }, refuses("must share"));
}

TEST(Engine, AnswersAtTheGreatestDepth) {
  const Position start = Position::start(3);
  EXPECT_EQ(Engine().perft(start, max_depth), 120U);
  EXPECT_EQ(Engine({.hash_mib = 1}).perft(start, max_depth), 120U);
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
    EXPECT_EQ(Engine().search(start, max_depth, {.algorithm = algorithm}).value, 9);
  }
}

TEST(Engine, EveryLongJobStopsOnEveryThread) {
  for (const Backend backend : {Backend::bitboard, Backend::reference}) {
    for (const int size : {8, 11}) {
      Engine engine({.backend = backend, .threads = 3, .hash_mib = size == 8 ? 4 : 0});
      const Position start = Position::start(size);
      std::atomic<int> asked = 0;
      const StopCheck soon = [&] { return ++asked % 20 == 0; };
      EXPECT_THROW((void)engine.perft(start, 30, {.stop = soon}), Interrupted);
      EXPECT_THROW(engine.solve(start, {.stop = soon}), Interrupted);
      EXPECT_THROW(engine.outcome(start, {.stop = soon}), Interrupted);
      EXPECT_THROW((void)engine.search(start, 30, {.algorithm = Algorithm::minmax, .stop = soon}), Interrupted);
      EXPECT_THROW((void)engine.search(start, 30, {.stop = soon}), Interrupted);
      EXPECT_THROW((void)engine.search_for(start, std::chrono::hours(1), {.stop = soon}), Interrupted);
    }
  }
}

TEST(Engine, ATimedSearchReportsEachDepthAsAFixedOneWould) {
  const Engine engine;
  const Position ending = played_out(6, 7, 1);
  std::vector<SearchResult> reports;
  const SearchOptions options{.all_moves = true, .on_depth = [&](const SearchResult& r) { reports.push_back(r); }};
  EXPECT_EQ(engine.search_for(ending, std::chrono::hours(1), options).depth, 14);
  ASSERT_EQ(reports.size(), 14U);
  for (const SearchResult& report : reports) {
    const SearchResult fixed = engine.search(ending, report.depth, {.algorithm = Algorithm::minmax, .all_moves = true});
    EXPECT_EQ(report.moves, fixed.moves);
    EXPECT_EQ(report.best_move, fixed.best_move);
  }
  EXPECT_EQ(engine.search_for(Position::start(8), std::chrono::seconds(0)).depth, 1);
}

TEST(Engine, PlayingToWinScoresFinishedGamesAsTheSolverDoes) {
  Engine engine;
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Position ending = made_up(4 + seed % 3, 5, 0, seed, seed % 2 == 0 ? Topology::torus : Topology::flat);
    const Solution solution = engine.solve(ending);
    const bool won = solution.winner == winner(ending, 1);
    const int bonus = solution.winner == Winner::draw ? 0 : won ? win_bonus : -win_bonus;
    EXPECT_EQ(engine.search(ending, 10, {.play_to_win = true}).value, solution.score + bonus) << ending;
  }
}

}  // namespace
}  // namespace othorro::testing
