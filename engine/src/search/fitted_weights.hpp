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
    {.replies = 0, .discs = 9, .exposed = 14, .crowding = -55},
    {.replies = 82, .discs = 6, .exposed = 11, .crowding = 46},
    {.replies = 46, .discs = -5, .exposed = 6, .crowding = -25},
    {.replies = 59, .discs = -7, .exposed = 9, .crowding = 32},
    {.replies = 37, .discs = -13, .exposed = 1, .crowding = -17},
    {.replies = 47, .discs = -15, .exposed = 8, .crowding = 20},
    {.replies = 31, .discs = -20, .exposed = -4, .crowding = -16},
    {.replies = 38, .discs = -20, .exposed = 6, .crowding = 11},
    {.replies = 28, .discs = -21, .exposed = -5, .crowding = -13},
    {.replies = 35, .discs = -15, .exposed = 10, .crowding = 2},
}};

}  // namespace othorro
