// What the last move of a game did, for drawings of the board after it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "othorro/game.hpp"
#include "othorro/rules.hpp"

namespace othorro {
inline namespace report {

struct LastMove {
  Square square;
  std::vector<Square> flips;
  std::vector<rules::Direction> rings;
};

/// The last disc that was played, whatever passes followed; nothing if there is none.
std::optional<LastMove> find_last_move(const Engine& engine, Game game);

/// "a1 flipped b1 c1 d1, closing a ring on row 1".
std::string describe_flips(const LastMove& move);

}  // namespace report
}  // namespace othorro
