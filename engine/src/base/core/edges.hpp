// Converts a flat board to and from its equivalent: a torus one size larger, whose last row and column are walls.
#pragma once

#include "othorro/position.hpp"

namespace othorro {

/// The torus on which `position` is played: itself, unless it is flat.
Position as_torus(const Position& position);

/// The inverse of as_torus, for a position of that topology.
Position from_torus(const Position& torus, Topology topology);

}  // namespace othorro
