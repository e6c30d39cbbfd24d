// The limits of the engine. Past one, the answer is an Error that states it.
#pragma once

#include <cstddef>

namespace othorro {

inline constexpr int min_size = 2;
inline constexpr int max_size = 64;
inline constexpr int max_flat_size = max_size - 1;  // The edges take a row and a column.
inline constexpr int max_depth = 255;
inline constexpr int max_solve_empties = 127;
inline constexpr int max_threads = 1024;
inline constexpr int max_evaluation = 1'000'000'000;  // In absolute value, for a caller's own evaluation.
inline constexpr int max_weight = 10'000;             // Likewise, for a term of a weighted sum.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

}  // namespace othorro
