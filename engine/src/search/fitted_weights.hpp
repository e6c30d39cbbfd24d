// The solver's ordering weights, as bench/fit_ordering.cpp prints them.
#pragma once

#include "board/endgame.hpp"

namespace othorro {

inline constexpr Tactics::WeightTable fitted_weights{{
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 6, .exposed = 9, .crowding = -33},
    {.replies = 52, .discs = 4, .exposed = 6, .crowding = 23},
    {.replies = 37, .discs = -1, .exposed = 4, .crowding = -13},
    {.replies = 42, .discs = -3, .exposed = 5, .crowding = 19},
    {.replies = 33, .discs = -6, .exposed = 2, .crowding = -9},
    {.replies = 38, .discs = -9, .exposed = 4, .crowding = 14},
    {.replies = 31, .discs = -11, .exposed = -1, .crowding = -10},
    {.replies = 32, .discs = -13, .exposed = 2, .crowding = 8},
    {.replies = 28, .discs = -15, .exposed = -2, .crowding = -10},
    {.replies = 31, .discs = -11, .exposed = 4, .crowding = 3},
}};

}  // namespace othorro
