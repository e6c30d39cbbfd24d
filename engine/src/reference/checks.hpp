// What the reference requires of a caller's arguments. Each failure is an Error that names the cause.
#pragma once

#include "othorro/reference.hpp"

namespace othorro::reference {

void check_size(long long size);
/// Square, and of a size within the limits.
void check_board(const Board& board);
void check_depth(int depth);
void check_evaluator(const Evaluator& evaluator);

}  // namespace othorro::reference
