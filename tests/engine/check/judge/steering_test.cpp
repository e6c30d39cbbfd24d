// The questions that are steered into passes do meet them.
#include "check/judge/steering.hpp"

#include <gmock/gmock.h>

#include "check/judge/expected.hpp"
#include "othorro/perft_statistics.hpp"

namespace othorro::verify {
namespace {

TEST(Steering, EachListedGameGoesOnAfterItsPassesAndHasNoTie) {
  const MoveLister no_list = [](const Position&) { return std::nullopt; };
  for (const GameWithPasses& listed : games_with_passes) {
    const std::vector<Position> game = greedy_game(listed.combat(), no_list);
    ASSERT_FALSE(game.empty()) << listed.seed;
    const int moves = game.front().count(Cell::empty) - game.back().count(Cell::empty), closing_passes = 2;
    EXPECT_EQ(std::ssize(game) - 1, moves + listed.passes + closing_passes) << listed.seed;
  }
}

TEST(Steering, MostDrawnBoardsHaveAPassWithinThreePlies) {
  const Engine engine;
  Random random(1);
  for (const int size : {4, 5, 8}) {
    int with_a_pass = 0;
    for (int count = 0; count < 40; ++count) {
      const Position board = draw_board_with_a_pass(random, Position(size));
      with_a_pass += perft_statistics(engine, board, 2).passes + perft_statistics(engine, board, 3).passes > 0 ? 1 : 0;
    }
    EXPECT_GT(with_a_pass, 20) << size;
  }
}

}  // namespace
}  // namespace othorro::verify
