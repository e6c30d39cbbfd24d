// A SmallBoard against the reference's rules.
#include "othorro/small_board.hpp"

#include "support/engines.hpp"

namespace othorro::testing {
namespace {

TEST(SmallBoard, PlaysTheLegalMovesAndNoOthers) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const int size = 2 + static_cast<int>(seed % 7);
    const Position position = made_up(size, size, seed % 3, seed, seed % 2 == 0 ? Topology::flat : Topology::torus);
    const SmallBoard board(position);
    EXPECT_EQ(board.position(), position);
    std::vector<Square> listed, played;
    for (int bit = 0; bit < 64; ++bit) {
      const Square square{bit / 8, bit % 8};
      if ((board.legal_moves() >> bit & 1) != 0) listed.push_back(square);
      if (const std::optional<SmallBoard> after = board.play(square)) {
        EXPECT_EQ(after->position(), reference_engine().play(position, played.emplace_back(square)));
      }
    }
    EXPECT_EQ(listed, reference_engine().legal_moves(position));
    EXPECT_EQ(played, listed);
    EXPECT_FALSE(board.play({-1, 0}));
  }
  EXPECT_THROW(SmallBoard(Position::start(9)), Error);
}

}  // namespace
}  // namespace othorro::testing
