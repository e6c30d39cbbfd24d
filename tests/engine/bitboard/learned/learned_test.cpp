// The learned evaluation of classic Othello, and the searches that use it.
#include <gmock/gmock.h>

#include <cmath>

#include "bitboard/board.hpp"
#include "bitboard/learned/weights.hpp"
#include "othorro/player.hpp"
#include "othorro/weights.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

Position classic(int empties, unsigned seed) { return played_out(8, empties, seed, Topology::flat); }

int forecast(const Engine& engine, const Position& position) {
  return engine.search(position, 0, {.learned = true}).value;
}

Word legal_squares(const Position& position) {
  Word squares = 0;
  for (const Square square : reference_engine().legal_moves(position)) squares |= Word{1} << Bits<8>::index_of(square);
  return squares;
}

NetworkInput node_of(const Position& position) {
  Position passed = position;
  passed.set_side(opponent(position.side()));
  const Board<8> board = to_board<8>(position);
  return {board.mover.words[0], board.other.words[0], legal_squares(position), legal_squares(passed)};
}

/// The network as its header draws it, with the reference's moves, and none of the kernels or the tables of fillings.
int sum_of_weights(const Position& position) {
  using Network = ClassicNetwork;
  if (reference_engine().status(position) == Status::over) return learned_per_disc * final_score(position);
  const NetworkInput node = node_of(position);
  const auto weight = [](int row, int unit) {
    return classic_weights()[row * Network::units + unit] - Network::zero_byte;
  };
  int output = 0;
  for (int symmetry = 0; symmetry < square_symmetries; ++symmetry) {
    std::vector rows{Network::first_stage_row + node.empties(), Network::moves_row(node),
                     Network::quadrant_row(node, symmetry % Network::quadrants)};
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      int filling = 0;
      for (int square = 63; square >= 0; --square) {
        const Word bit = Word{1} << turned_square(square, symmetry);
        const int digit = (node.mover & bit) != 0 ? 1 : (node.other & bit) != 0 ? 2 : 0;
        if ((patterns[pattern] >> square & 1) != 0) filling = 3 * filling + digit;
      }
      rows.push_back(first_fillings[pattern] + filling);
    }
    for (int unit = 0; unit < Network::units; ++unit) {
      int sum = 0;
      for (const int row : rows) sum += weight(row, unit);
      output += std::max(sum, 0) * weight(Network::first_output_row + node.empties(), unit);
    }
  }
  const double discs = static_cast<double>(output) / (Network::feature_scale * Network::output_scale);
  return static_cast<int>(std::floor(learned_per_disc * std::clamp(discs, -64.0, 64.0) + 0.5));
}

TEST(Patterns, TheWeightsTakeUnderEightMegabytes) { EXPECT_LE(classic_weights().size(), 8'000'000U); }

using Learned = OnEachIsa;
RUN_ON_EACH_ISA(Learned);

// Made-up boards have more moves than a count can hold, and finished games.
TEST_P(Learned, TheKernelsGiveTheSumOfTheWeights) {
  for (unsigned seed = 0; seed < 130; ++seed) {
    const int empties = static_cast<int>(seed / 2);
    const Position position = seed % 2 == 0 ? classic(empties, seed) : made_up(8, empties, 0, seed, Topology::flat);
    EXPECT_EQ(forecast(engine(), position), sum_of_weights(position)) << position;
  }
}

TEST_P(Learned, EverySearchAgreesWithTheReferenceOnThatSum) {
  const Evaluation sum = [](Side player, const Position& position, Side to_move) {
    return player == to_move ? sum_of_weights(position) : -sum_of_weights(position);
  };
  for (const int empties : {3, 6, 11, 24, 56}) {
    const Position position = classic(empties, empties);
    const int depth = empties > 11 ? 3 : 4;
    const SearchResult expected = reference_engine().search(position, depth, {.evaluation = sum});
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
      const SearchResult found = engine().search(position, depth, {.algorithm = algorithm, .learned = true});
      EXPECT_EQ(found.value, expected.value) << position;
      EXPECT_EQ(found.best_move, expected.best_move) << position;
    }
  }
}

TEST(LearnedWeights, SymmetricBoardsHaveOneValue) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Position position = classic(static_cast<int>(2 * seed), seed);
    for (int symmetry = 1; symmetry < square_symmetries; ++symmetry) {
      Position turned = position;
      for (int square = 0; square < 64; ++square) {
        turned.set(Bits<8>::square_at(turned_square(square, symmetry)), position.at(Bits<8>::square_at(square)));
      }
      EXPECT_EQ(forecast(Engine(), turned), forecast(Engine(), position)) << position;
    }
  }
}

// The trainer's games are not random ones. Weights of 0 would give an error as large as the scores.
TEST(LearnedWeights, ForecastTheScoresOfRandomGames) {
  Engine engine;
  double squared_errors = 0;
  double squared_scores = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Position ending = classic(5 + static_cast<int>(seed % 9), seed);
    const int score = engine.solve(ending).score;
    squared_errors += std::pow(static_cast<double>(forecast(engine, ending)) / learned_per_disc - score, 2);
    squared_scores += score * score;
  }
  EXPECT_LT(std::sqrt(squared_errors / squared_scores), 0.3);
}

TEST(LearnedWeights, BeatADeeperSearchWithTheDefaultEvaluation) {
  const Engine engine;
  const std::array players{make_player("ordered:1:learned"), make_player("ordered:3")};
  int wins = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    Game game(classic(54 - static_cast<int>(seed % 2), seed));
    const Side learner = game.position().side();
    while (engine.status(game.position()) != Status::over) {
      Player& player = *players.at(game.position().side() == learner ? 0 : 1);
      game.play(engine, engine.status(game.position()) == Status::pass ? Move::pass() : player.choose(game, {}));
    }
    wins += final_score(game.position()) * (game.position().side() == learner ? 1 : -1) > 0 ? 1 : 0;
  }
  EXPECT_GE(wins, 17);
}

TEST(LearnedOption, IsRefusedWhereItDoesNotApply) {
  using ::testing::HasSubstr;
  using ::testing::ThrowsMessage;
  const Position start = Position::start(8, Topology::flat);
  Position walled = start;
  walled.set({0, 0}, Cell::wall);
  EXPECT_TRUE(is_classic(start));
  for (const Position& other : {Position::start(4), Position::start(6, Topology::flat), walled}) {
    EXPECT_FALSE(is_classic(other));
    EXPECT_THAT([&] { forecast(Engine(), other); }, ThrowsMessage<Error>(HasSubstr("flat 8x8 board, with no walls")));
  }
  EXPECT_THAT([&] { forecast(reference_engine(), start); }, ThrowsMessage<Error>(HasSubstr("reference backend")));
  const SearchOptions both{.weights = EvaluationWeights{}, .learned = true};
  EXPECT_THAT([&] { return Engine().search(start, 1, both); }, ThrowsMessage<Error>(HasSubstr("not both")));
}

TEST(LearnedOption, ItsNameReplacesASumAndASumItsName) {
  SearchOptions options{.weights = EvaluationWeights{}};
  set_evaluation(options, parse_evaluation(" Learned "));
  EXPECT_TRUE(options.learned && !options.weights);
  set_evaluation(options, parse_evaluation("material=2"));
  EXPECT_TRUE(!options.learned && options.weights == (EvaluationWeights{0, 2, 0}));
}

}  // namespace
}  // namespace othorro::testing
