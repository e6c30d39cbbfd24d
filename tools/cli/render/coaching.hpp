// What `play` tells a person who is new to the game.
#pragma once

#include <string>

#include "othorro/advice.hpp"
#include "othorro/position.hpp"

namespace othorro::cli {

/// The rules on that kind of board, with pictures of wrapping and of a ring on a torus.
std::string explain_rules(Topology topology);

/// Who will have the last move from `position`, and why that matters.
std::string explain_last_move(const Position& position, Side person);

/// The hint for a person who is to move in `position`, and how the game then stands.
std::string explain_advice(const Advice& advice, const Position& position);

}  // namespace othorro::cli
