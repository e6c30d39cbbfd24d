// One lane of a vector, with a formula for each bit.
#pragma once

#include "logic/circuit.hpp"

namespace othorro::prover {

/// It has the operators of GCC's vectors of unsigned numbers. A shift by the width or more gives unspecified bits. The
/// distance of a shift, and both sides of a product or a quotient, must be constants: they come from the move, and the
/// moves are proved one at a time.
///
/// The kernels count a vector's lanes by its size, so this is a handle as large as one word.
template <int Width>
class Lane {
 public:
  Lane() = default;
  Lane(std::uint64_t number);
  /// Bits are dropped, or zeros added, at the top.
  explicit Lane(std::span<const Bit> bits);
  template <int OtherWidth>
  explicit Lane(Lane<OtherWidth> other) : Lane(other.bits()) {}

  [[nodiscard]] std::span<const Bit> bits() const;

  friend Lane operator~(Lane a) { return a ^ ~std::uint64_t{0}; }
  friend Lane operator&(Lane a, Lane b) { return a &= b; }
  friend Lane operator|(Lane a, Lane b) { return a |= b; }
  friend Lane operator^(Lane a, Lane b) { return a ^= b; }
  friend Lane operator+(Lane a, Lane b) { return a += b; }
  friend Lane operator-(Lane a, Lane b) { return Lane(sum(a.bits(), (~b).bits(), yes)); }
  friend Lane operator*(Lane a, Lane b) { return a.number() * b.number(); }
  friend Lane operator/(Lane a, Lane b) { return a.number() / b.number(); }
  friend Lane operator%(Lane a, Lane b) { return a.number() % b.number(); }
  friend Lane operator<<(Lane a, Lane b) { return a.shifted(b.number(), 1); }
  friend Lane operator>>(Lane a, Lane b) { return a.shifted(b.number(), -1); }

  Lane& operator&=(Lane other);
  Lane& operator|=(Lane other);
  Lane& operator^=(Lane other);
  Lane& operator+=(Lane other) { return *this = Lane(sum(bits(), other.bits())); }

  /// The kernels' headers need this to compile. It has no definition, so no proved function can use it.
  std::uint64_t& operator[](int lane);

 private:
  [[nodiscard]] std::uint64_t number() const { return to_number(bits()); }
  [[nodiscard]] Lane shifted(std::uint64_t distance, int direction) const;

  std::uint64_t handle_;  ///< 0 stands for the number 0.
};

/// Frees the formulas of this thread's lanes, which invalidates every Lane.
void forget_vectors();

}  // namespace othorro::prover
