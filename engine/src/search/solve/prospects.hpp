// What can be told of a solve before it starts.
#pragma once

#include "othorro/isa.hpp"
#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// A position with too many empty squares for the solver is an Error.
void check_solvable(const Position& position);
/// A guess at the score that takes no search.
int likely_score(const Position& position);
/// A measure of the work to answer every move of the side to move, to the end of the game. It is the same on every CPU.
double estimate_proof_size(Isa isa, const Position& position, const StopCheck& stop);

}  // namespace othorro
