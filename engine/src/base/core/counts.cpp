#include "othorro/error.hpp"
#include "othorro/perft.hpp"

namespace othorro {
namespace {

[[noreturn]] void overflow() {
  throw Error("the count overflows: the largest is 18446744073709551615, an unsigned 64-bit integer");
}

}  // namespace

std::uint64_t add_counts(std::uint64_t a, std::uint64_t b) {
  std::uint64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) overflow();
  return sum;
}

std::uint64_t multiply_counts(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) overflow();
  return product;
}

}  // namespace othorro
