// The kernels, compiled for any CPU.
#include "bitboard/isa/dispatch.hpp"

#define OTHORRO_ISA portable
#include "bitboard/simd/portable.hpp"

#include "bitboard/isa/new_kernels.hpp"

constinit const othorro::KernelMakers othorro::portable_kernels{portable::new_kernels<8>, portable::new_kernels<16>,
                                                                portable::new_kernels<32>, portable::new_kernels<64>};
