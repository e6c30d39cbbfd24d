// What a finished game is worth.
#pragma once

#include "othorro/position.hpp"

namespace othorro {

/// The score of a game that ends with that lead in discs. On a flat board the empty squares go to the winner.
constexpr int final_score(int lead, int empties, Topology topology) {
  if (topology == Topology::torus || lead == 0) return lead;
  return lead > 0 ? lead + empties : lead - empties;
}

}  // namespace othorro
