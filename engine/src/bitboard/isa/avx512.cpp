// The kernels, compiled for AVX-512. simd/prelude.hpp says why this is a pragma and not a compiler flag.
#ifdef __x86_64__
#include <immintrin.h>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/simd/prelude.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")
#endif

#define OTHORRO_ISA avx512
#include "bitboard/simd/avx512.hpp"

#include "bitboard/isa/new_kernels.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

constinit const othorro::IsaEntries othorro::avx512_entries = avx512::entries;
#endif
