// The kernels, compiled for AVX2. simd/prelude.hpp says why this is a pragma and not a compiler flag.
#ifdef __x86_64__
#include <immintrin.h>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/simd/prelude.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define OTHORRO_ISA avx2
#include "bitboard/simd/avx2.hpp"

#include "bitboard/isa/new_kernels.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

constinit const othorro::IsaEntries othorro::avx2_entries = avx2::entries;
#endif
