// The kernels, compiled for any CPU.
#include "backend/dispatch.hpp"

#define OTHORRO_ISA portable
#include "simd/portable.hpp"

#include "kernels/all.hpp"

constinit const othorro::KernelMakers othorro::portable_kernels{portable::new_kernels<8>, portable::new_kernels<16>,
                                                                portable::new_kernels<32>, portable::new_kernels<64>};
