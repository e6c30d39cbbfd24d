// Compiled once for each instruction set, which OTHORRO_ISA and OTHORRO_ISA_HEADER name.
#include "real_operations.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include OTHORRO_ISA_HEADER

#include "operations.hpp"

namespace othorro::OTHORRO_ISA {
namespace {

template <class Number>
void run_on(const void* a, const void* b, const void* c, void* results) {
  using Vector = typename VectorOf<Number>::Type;
  auto record = [next = static_cast<char*>(results)](const char*, Vector result, int = 0) mutable {
    store(next, result);
    next += sizeof result;
  };
  operate<Number>(load<Vector>(a), load<Vector>(b), load<Vector>(c), record);
}

}  // namespace

int run_operations(int width, const void* a, const void* b, const void* c, void* results) {
  (width == 16 ? run_on<std::uint16_t> : width == 32 ? run_on<std::uint32_t> : run_on<Word>)(a, b, c, results);
  return sizeof(Words);
}

}  // namespace othorro::OTHORRO_ISA
