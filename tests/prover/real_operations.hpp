// Runs the operations of operations.hpp on real vectors.
#pragma once

#include <cstdint>

namespace othorro {

/// Reads a vector from each of `a`, `b` and `c`, whose lanes have `width` bits, and writes the results end to end.
/// Returns the bytes in a vector.
using RealOperations = int(int width, const void* a, const void* b, const void* c, void* results);

namespace portable {
RealOperations run_operations;
}
namespace avx2 {
RealOperations run_operations;
}
namespace avx512 {
RealOperations run_operations;
}

}  // namespace othorro
