// The bytes of weights.bin, which the build defines by embed.cmake.
#pragma once

#include "bitboard/learned/learned_evaluation.hpp"

namespace othorro {

/// The bytes are a string literal, so a 0 follows them. The alignment keeps each row of weights in one cache line.
alignas(64) extern const std::uint8_t built_in_weights[LearnedEvaluation::weight_count + 1];

}  // namespace othorro
