// The sliced kernel, compiled for formulas. A plane is one bit: that of one position.
#include "bitboard/simd/prelude.hpp"
#include "logic/circuit.hpp"

namespace othorro::formula_planes {

using namespace prover;

/// The kernels count a vector's lanes by its size, so this is as large as one word.
struct alignas(Word) Words {
  Words() = default;
  explicit Words(Bit formula) : bit(formula) {}

  Words operator~() const { return Words(~bit); }
  Words operator&(Words other) const { return Words(bit & other.bit); }
  Words operator|(Words other) const { return Words(bit | other.bit); }
  Words operator^(Words other) const { return Words(bit ^ other.bit); }
  Words& operator&=(Words other) { return *this = *this & other; }
  Words& operator|=(Words other) { return *this = *this | other; }
  Words& operator^=(Words other) { return *this = *this ^ other; }

  // The kernels' headers need these to compile. They have no definition, so the link fails if a proved function uses
  // one, which could let one position affect another.
  Words(Word number);
  Words operator+(Words) const;
  Words operator-(Words) const;
  Words operator<<(int) const;
  Words operator>>(int) const;
  Words& operator+=(Words);
  Word& operator[](int);

  Bit bit;
};
Words count_in_bytes(Words);
Words sum_bytes(Words);

/// Always true, as if another position of the batch had a disc on every square, so that no line is skipped.
inline bool any(Words) { return true; }

template <class Function>
Words bitwise(Words a, Words b, Words c) {
  return Function::of(a, b, c);
}

using Mask = Words;

inline Words broadcast(Mask mask) { return mask; }

inline Mask to_mask(Bit bit) { return Mask(bit); }
inline Words to_plane(Bit bit) { return Words(bit); }
inline Bit first_position(Words plane) { return plane.bit; }

}  // namespace othorro::formula_planes

#define OTHORRO_ISA formula_planes
#include "claims/sliced_claims.hpp"
