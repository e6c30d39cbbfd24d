// The solver's ordering weights, as bench/fit_ordering.cpp prints them.
#pragma once

#include "bitboard/endgame.hpp"

namespace othorro {

/// By the number of empty squares before the move.
using WeightsByEmpties = std::array<RankWeights, 15>;

inline constexpr WeightsByEmpties fitted_weights{{
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 10, .exposed = 14, .crowding = -54},
    {.replies = 65, .discs = 6, .exposed = 9, .crowding = 38},
    {.replies = 45, .discs = -2, .exposed = 8, .crowding = -25},
    {.replies = 51, .discs = -7, .exposed = 8, .crowding = 29},
    {.replies = 38, .discs = -6, .exposed = 8, .crowding = -17},
    {.replies = 45, .discs = -15, .exposed = 6, .crowding = 19},
    {.replies = 32, .discs = -13, .exposed = 5, .crowding = -17},
    {.replies = 37, .discs = -20, .exposed = 4, .crowding = 10},
    {.replies = 28, .discs = -17, .exposed = 4, .crowding = -16},
    {.replies = 35, .discs = -13, .exposed = 9, .crowding = 5},
}};

}  // namespace othorro
