#include "logic/lane.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <stdexcept>

namespace othorro::prover {
namespace {

/// The bits of handles 1, 2 and so on. Adding to a deque moves none of them.
thread_local std::deque<std::array<Bit, 64>> lanes;

template <int Width, class BitAt>
Lane<Width> make_lane(const BitAt& bit_at) {
  std::array<Bit, Width> bits;
  for (int at = 0; at < Width; ++at) bits[at] = bit_at(at);
  return Lane<Width>(bits);
}

}  // namespace

void forget_vectors() { lanes.clear(); }

template <int Width>
Lane<Width>::Lane(std::uint64_t number)
    : Lane(make_lane<Width>([&](int at) { return constant((number >> at & 1) != 0); })) {}

template <int Width>
Lane<Width>::Lane(std::span<const Bit> bits) : handle_(lanes.size() + 1) {
  std::copy_n(bits.begin(), std::min<std::size_t>(bits.size(), Width), lanes.emplace_back().begin());
}

template <int Width>
std::span<const Bit> Lane<Width>::bits() const {
  static constexpr std::array<Bit, 64> zero{};
  if (handle_ > lanes.size()) throw std::logic_error("a vector has no value");
  return std::span(handle_ == 0 ? zero : lanes[handle_ - 1]).first(Width);
}

template <int Width>
Lane<Width>& Lane<Width>::operator&=(Lane other) {
  return *this = make_lane<Width>([a = bits(), b = other.bits()](int at) { return a[at] & b[at]; });
}

template <int Width>
Lane<Width>& Lane<Width>::operator|=(Lane other) {
  return *this = make_lane<Width>([a = bits(), b = other.bits()](int at) { return a[at] | b[at]; });
}

template <int Width>
Lane<Width>& Lane<Width>::operator^=(Lane other) {
  return *this = make_lane<Width>([a = bits(), b = other.bits()](int at) { return a[at] ^ b[at]; });
}

template <int Width>
Lane<Width> Lane<Width>::shifted(std::uint64_t distance, int direction) const {
  return make_lane<Width>([&, before = bits()](int to) {
    if (distance >= Width) return circuit().variable();
    const int from = to - direction * static_cast<int>(distance);
    return from >= 0 && from < Width ? before[from] : no;
  });
}

template class Lane<16>;
template class Lane<32>;
template class Lane<64>;

}  // namespace othorro::prover
