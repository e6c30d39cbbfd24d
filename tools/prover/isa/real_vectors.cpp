// The real portable kernels, under the same claims. Every bit that goes in or comes out is a constant.
#include "bitboard/simd/portable.hpp"
#include "logic/circuit.hpp"

namespace othorro::portable {

using namespace prover;

using Mask = Word;

inline void forget_vectors() {}

template <class Vector>
Vector to_vector(std::span<const Bit> bits) {
  Vector vector{};
  vector[0] = to_number(bits);
  return vector;
}
template <class Vector>
Wires first_lane(Vector x) {
  return to_wires(x[0], 8 * sizeof x[0]);
}

inline Mask to_mask(Bit bit) { return bit == yes ? ~Mask{} : 0; }
/// The second lane has a disc on every square, so that no line is skipped.
inline Words to_plane(Bit bit) { return Words{to_mask(bit), ~Word{0}}; }
inline Bit first_position(Words plane) { return constant((plane[0] & 1) != 0); }

}  // namespace othorro::portable

#define OTHORRO_ISA portable
#include "claims/row_claims.hpp"
#include "claims/sliced_claims.hpp"
#include "claims/word_claims.hpp"
