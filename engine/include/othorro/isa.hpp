// The instruction sets that the kernels are compiled for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace othorro {

enum class Isa : std::uint8_t { portable, avx2, avx512 };

/// "portable", "avx2" or "avx512".
std::string to_string(Isa isa);

/// Those that this CPU can run, the fastest last.
std::vector<Isa> supported_isas();

}  // namespace othorro
