// Checks of the kernels that take many positions, against those that take one, which are compared with the reference.
// Each gives nothing if all is well, and otherwise the end of an answer: ", but ...".
#pragma once

#include <string>

#include "othorro/engine.hpp"

namespace othorro::verify {

/// Plays a different turn on each board of a Batch, and then another from each of the results.
std::string batch_fault(const Engine& engine, const Position& position);

/// Minmax fills its sorted slices only at depths that the reference seldom has time for, so alpha-beta stands in.
std::string sorted_minmax_fault(const Engine& engine, const Position& position, const StopCheck& stop);

}  // namespace othorro::verify
