#include "bitboard/isa/dispatch.hpp"

#ifndef __x86_64__
#undef OTHORRO_WIDEST_VECTOR
#define OTHORRO_WIDEST_VECTOR 128
#endif

namespace othorro {

std::string to_string(Isa isa) {
  switch (isa) {
    case Isa::avx2: return "avx2";
    case Isa::avx512: return "avx512";
    default: return "portable";
  }
}

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas{Isa::portable};
#if OTHORRO_WIDEST_VECTOR >= 256
  // Each feature that the target pragmas of avx2.cpp and avx512.cpp name.
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt")) {
    isas.push_back(Isa::avx2);
    if (OTHORRO_WIDEST_VECTOR >= 512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
      isas.push_back(Isa::avx512);
    }
  }
#endif
  return isas;
}

const IsaEntries& entries_of([[maybe_unused]] Isa isa) {
#if OTHORRO_WIDEST_VECTOR >= 256
  if (isa == Isa::avx2) return avx2_entries;
#endif
#if OTHORRO_WIDEST_VECTOR >= 512
  if (isa == Isa::avx512) return avx512_entries;
#endif
  return portable_entries;
}

}  // namespace othorro
