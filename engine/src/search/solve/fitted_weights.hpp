// The solver's ordering weights, as tools/train/fit_ordering.cpp prints them.
#pragma once

#include "bitboard/endgame.hpp"

namespace othorro {

/// By the number of empty squares before the move. A row is replies, discs, exposed, crowding and offsets.
using WeightsByEmpties = std::array<RankWeights, 15>;
using LastWeights = std::array<RankWeights, 9>;

inline constexpr int smallest_fitted_torus = 5;

/// For the last eight empty squares, from that size up to 8x8.
inline constexpr std::array<LastWeights, 4> small_torus_weights{{
    {{
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0, by_offset(5, 88, {2, 5, 1, 7, 0})},
        {0, 0, 0, 0, by_offset(5, 12, {5, 7, 5, 0, 4})},
        {0, 0, 0, 0, by_offset(5, 18, {5, 5, 2, 7, 0})},
        {34, -18, -7, 0, by_offset(5, 3, {2, 5, 4, 0, 5})},
        {47, 12, 25, 0, by_offset(5, 9, {4, 5, 2, 7, 0})},
        {19, -7, -1, 0, by_offset(5, 1, {3, 3, 2, 0, 3})},
    }},
    {{
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0, by_offset(6, 96, {5, 7, 4, 3, 1, 0, 4, 1, 2})},
        {0, 0, 0, 0, by_offset(6, 49, {3, 5, 7, 5, 5, 0, 6, 3, 3})},
        {0, 0, 0, 0, by_offset(6, 28, {2, 7, 2, 2, 2, 0, 3, 2, 1})},
        {60, 4, 14, 0, by_offset(6, 12, {0, 1, 6, 5, 6, 1, 7, 2, 5})},
        {50, -3, 12, 0, by_offset(6, 13, {1, 7, 1, 1, 1, 3, 2, 3, 0})},
        {43, -9, 12, 0, by_offset(6, 9, {3, 0, 4, 6, 6, 2, 7, 4, 5})},
    }},
    {{
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0, by_offset(7, 89, {5, 7, 3, 4, 1, 0, 2, 1, 1})},
        {0, 0, 0, 0, by_offset(7, 29, {4, 5, 5, 7, 2, 0, 4, 3, 1})},
        {0, 0, 0, 0, by_offset(7, 25, {3, 7, 1, 3, 2, 1, 2, 2, 0})},
        {58, 2, 8, 0, by_offset(7, 9, {0, 2, 4, 6, 5, 2, 4, 4, 4})},
        {60, -5, 6, 0, by_offset(7, 13, {1, 7, 0, 1, 3, 2, 2, 2, 1})},
        {51, -6, 8, 0, by_offset(7, 7, {0, 0, 3, 6, 3, 2, 4, 4, 2})},
    }},
    {{
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0},
        {0, 0, 0, 0, by_offset(8, 93, {5, 7, 4, 4, 2, 1, 3, 1, 2, 1, 0, 2, 0, 3})},
        {0, 0, 0, 0, by_offset(8, 30, {5, 6, 7, 6, 4, 0, 6, 2, 2, 3, 0, 3, 1, 3})},
        {0, 0, 0, 0, by_offset(8, 30, {3, 7, 2, 3, 2, 0, 3, 1, 2, 1, 1, 1, 0, 0})},
        {51, 3, 5, 0, by_offset(8, 8, {2, 6, 7, 6, 7, 0, 6, 2, 4, 2, 0, 4, 0, 4})},
        {56, 3, 8, 0, by_offset(8, 14, {2, 7, 1, 1, 3, 1, 2, 2, 2, 2, 1, 1, 0, 0})},
        {54, 0, 7, 0, by_offset(8, 6, {1, 3, 5, 5, 5, 0, 6, 2, 5, 4, 1, 4, 1, 6})},
    }},
}};

/// For the rest, where there is no model.
inline constexpr WeightsByEmpties large_board_weights{{
    {0, 0, 0, 0},
    {0, 0, 0, 0},
    {0, 0, 0, 0},
    {0, 0, 0, 0},
    {0, 0, 0, 0},
    {0, 4, 7, -73},
    {79, 6, 5, 1},
    {44, 4, 7, -36},
    {54, 3, 6, 3},
    {53, 1, 6, -26},
    {51, 0, 6, 0},
    {51, -2, 8, -12},
    {57, 1, 7, 7},
    {50, -5, 5, -14},
    {47, 2, 10, 3},
}};

}  // namespace othorro
