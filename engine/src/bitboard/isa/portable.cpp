// The kernels, compiled for any CPU.
#include "bitboard/isa/dispatch.hpp"

#define OTHORRO_ISA portable
#include "bitboard/simd/portable.hpp"

#include "bitboard/isa/new_kernels.hpp"

constinit const othorro::IsaEntries othorro::portable_entries = portable::entries;
