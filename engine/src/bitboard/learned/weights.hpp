// The bytes of the files of weights. The build defines these functions, with embed.cmake.
#pragma once

#include <cstdint>
#include <span>

namespace othorro {

/// weights.bin. It starts on a cache line, so no row of the network straddles one.
std::span<const std::uint8_t> classic_weights();
/// torus_weights.bin.
std::span<const std::uint8_t> torus_weights();

}  // namespace othorro
