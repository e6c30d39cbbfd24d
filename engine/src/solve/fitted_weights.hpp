// The solver's ordering weights, as tools/train/fit_ordering.cpp prints them.
#pragma once

#include "bitboard/endgame.hpp"

namespace othorro {

/// By the number of empty squares before the move.
using WeightsByEmpties = std::array<RankWeights, 15>;

/// For boards up to 8x8.
inline constexpr WeightsByEmpties small_board_weights{{
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 10, .exposed = 14, .crowding = -54},
    {.replies = 65, .discs = 6, .exposed = 9, .crowding = 38},
    {.replies = 45, .discs = -3, .exposed = 8, .crowding = -25},
    {.replies = 51, .discs = -7, .exposed = 8, .crowding = 28},
    {.replies = 38, .discs = -6, .exposed = 8, .crowding = -17},
    {.replies = 44, .discs = -15, .exposed = 6, .crowding = 19},
    {.replies = 32, .discs = -13, .exposed = 5, .crowding = -17},
    {.replies = 37, .discs = -20, .exposed = 4, .crowding = 10},
    {.replies = 28, .discs = -17, .exposed = 4, .crowding = -16},
    {.replies = 35, .discs = -13, .exposed = 9, .crowding = 5},
}};

/// For larger ones.
inline constexpr WeightsByEmpties large_board_weights{{
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 0, .exposed = 0, .crowding = 0},
    {.replies = 0, .discs = 6, .exposed = 8, .crowding = -76},
    {.replies = 75, .discs = 5, .exposed = 5, .crowding = 0},
    {.replies = 43, .discs = 4, .exposed = 5, .crowding = -25},
    {.replies = 53, .discs = 2, .exposed = 5, .crowding = 2},
    {.replies = 43, .discs = 4, .exposed = 6, .crowding = -19},
    {.replies = 53, .discs = 1, .exposed = 6, .crowding = 2},
    {.replies = 46, .discs = 1, .exposed = 7, .crowding = -11},
    {.replies = 57, .discs = -1, .exposed = 6, .crowding = 6},
    {.replies = 53, .discs = -8, .exposed = 4, .crowding = -12},
    {.replies = 52, .discs = -2, .exposed = 8, .crowding = 1},
}};

}  // namespace othorro
