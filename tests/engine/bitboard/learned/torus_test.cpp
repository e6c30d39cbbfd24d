// The learned evaluation of the tori.
#include <gmock/gmock.h>

#include <cmath>

#include "bitboard/learned/model.hpp"
#include "bitboard/learned/weights.hpp"
#include "othorro/player.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

int torus_forecast(const Engine& engine, const Position& position, int depth = 0) {
  return engine.search(position, depth, {.learned = true}).value;
}

TEST(TorusWeights, TheFileHasEveryTrainedSizeInUnderTwoMegabytes) {
  std::size_t stages = 0;
  for (const int size : torus::trained_sizes) stages += size * size + 1;
  EXPECT_EQ(torus_weights().size(), stages * sizeof(torus::Stage));
  EXPECT_LE(torus_weights().size(), 2'000'000U);
}

TEST(TorusWeights, NoSumCanOverflow) {
  for (int size = torus::trained_sizes.front(); size <= max_size; ++size) {
    for (const torus::Stage& stage : model_for(size, Topology::torus, false)->stages) {
      std::int64_t most = std::abs(std::int64_t{stage.bias});
      for (const int weight : stage.weights) most += std::int64_t{std::abs(weight)} * size * size;
      ASSERT_LT(most, std::numeric_limits<std::int32_t>::max() - (1 << torus::fraction_bits)) << size;
    }
  }
}

TEST(TorusWeights, OnlyToriWithNoWallsFromFiveUpHaveThem) {
  for (int size = min_size; size <= max_size; ++size)
    EXPECT_EQ(has_learned_evaluation(Position::start(size)), size >= 5);
  EXPECT_FALSE(has_learned_evaluation(made_up(8, 10, 20, 1)));
  EXPECT_FALSE(has_learned_evaluation(Position::start(10, Topology::flat)));
}

using TorusForecast = OnEachIsa;
RUN_ON_EACH_ISA(TorusForecast);

// Made-up boards have long runs, passes and finished games.
TEST_P(TorusForecast, TheKernelsAgreeWithThePlainVersionOnEverySize) {
  for (int size = 5; size <= max_size; ++size) {
    for (unsigned seed = 0; seed < (size <= 17 ? 12U : 2U); ++seed) {
      const int empties = seed % 3 == 0 ? static_cast<int>(seed) : size * size * static_cast<int>(seed) / 14;
      const Position position =
          seed % 2 == 0 && size <= 17 ? played_out(size, empties, seed) : made_up(size, empties, 0, seed + size);
      ASSERT_EQ(torus_forecast(engine(), position), torus_forecast(reference_engine(), position)) << position;
    }
  }
}

// After a pass, the lanes of a vector have different numbers of empty squares.
TEST_P(TorusForecast, EverySearchAgreesWithTheReference) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Position position = made_up(std::array{5, 7, 8, 9, 17}[seed % 5], 4 + static_cast<int>(seed % 4), 0, seed);
    const SearchResult expected = reference_engine().search(position, 3, {.learned = true});
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
      const SearchResult found = engine().search(position, 3, {.algorithm = algorithm, .learned = true});
      EXPECT_EQ(std::tie(found.value, found.best_move), std::tie(expected.value, expected.best_move)) << position;
    }
  }
}

TEST(TorusWeights, SymmetricBoardsHaveOneValue) {
  const Engine engine;
  for (const int size : {5, 8, 11, 20, 37}) {
    const Position position = played_out(size, size * size / 2, size);
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      Position image = position;
      for (int square = 0; square < size * size; ++square) {
        const int row = (symmetry & 1) != 0 ? -(square / size) : square / size + symmetry;
        const int column = (symmetry & 2) != 0 ? 3 - square % size : square % size + 1;
        image.set(position.wrap((symmetry & 4) != 0 ? Square{column, row} : Square{row, column}),
                  position.at({square / size, square % size}));
      }
      EXPECT_EQ(torus_forecast(engine, image), torus_forecast(engine, position)) << position;
    }
  }
}

TEST(TorusWeights, AFinishedGameHasItsScore) {
  for (const int size : {5, 8, 12, 64}) {
    Position wiped_out(size);
    wiped_out.set({1, 1}, Cell::white);
    EXPECT_EQ(torus_forecast(Engine(), wiped_out), -learned_per_disc);
    const Position full = made_up(size, 0, 0, 1);
    EXPECT_EQ(torus_forecast(Engine(), full), learned_per_disc * final_score(full));
  }
}

TEST(TorusWeights, ThreePliesForecastTheExactScore) {
  Engine engine;
  for (const auto& [size, empties, most_error] : {std::tuple{7, 13, 1.0}, {8, 14, 1.2}, {10, 12, 2.8}}) {
    constexpr int positions = 25;
    double squares = 0;
    for (unsigned seed = 0; seed < positions; ++seed) {
      const Position ending = played_out(size, empties, seed);
      const double forecast = static_cast<double>(torus_forecast(engine, ending, 3)) / learned_per_disc;
      squares += std::pow(forecast - engine.solve(ending, {.any_best = true}).score, 2);
    }
    EXPECT_LT(std::sqrt(squares / positions), most_error) << size;
  }
}

TEST(TorusWeights, AtTheStartOfEverySizeTheLastMoverIsAhead) {
  for (int size = 5; size <= max_size; ++size) {
    const int for_last_mover = torus_forecast(Engine(), Position::start(size), 2) * (size % 2 == 1 ? 1 : -1);
    EXPECT_THAT(for_last_mover / learned_per_disc, ::testing::AllOf(::testing::Ge(8), ::testing::Le(8 + size))) << size;
  }
}

// 19x19 borrows its weights.
TEST(TorusWeights, BeatADeeperSearchWithTheDefaultEvaluation) {
  const Engine engine;
  const std::array players{make_player("ordered:1:learned"), make_player("ordered:2")};
  for (const auto& [size, least_margin] : {std::pair{8, 2}, {11, 10}, {19, 30}}) {
    constexpr int games = 8;
    int margin = 0;
    for (int number = 0; number < games; ++number) {
      Game game(played_out(size, size * size - 10, number / 2));
      const Side learner = number % 2 == 0 ? Side::black : Side::white;
      while (engine.status(game.position()) != Status::over) {
        Player& player = *players.at(game.position().side() == learner ? 0 : 1);
        game.play(engine, engine.status(game.position()) == Status::pass ? Move::pass() : player.choose(game, {}));
      }
      margin += final_score(game.position()) * (game.position().side() == learner ? 1 : -1);
    }
    EXPECT_GT(margin, least_margin * games) << size;
  }
}

}  // namespace
}  // namespace othorro::testing
