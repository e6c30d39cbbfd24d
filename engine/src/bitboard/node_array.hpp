// Owns the memory for the positions that a kernel writes.
#pragma once

#include <memory>

#include "bitboard/kernels.hpp"

namespace othorro {

/// Holds `capacity` nodes, with padding for a kernel that writes a whole vector past the end. The memory is not touched
/// until it is used, so allocating for the worst case costs little.
template <int Stride>
class NodeArray : public Nodes<Stride> {
 public:
  explicit NodeArray(std::size_t capacity) {
    const std::size_t slots = capacity + max_lanes<Stride>;
    bits_.reset(new Bits<Stride>[3 * slots]);
    values_.reset(new std::int64_t[slots]);
    this->mover = bits_.get();
    this->other = this->mover + slots;
    this->moves = this->other + slots;
    this->value = values_.get();
    this->room = static_cast<int>(slots);
  }

 private:
  std::unique_ptr<Bits<Stride>[]> bits_;
  std::unique_ptr<std::int64_t[]> values_;
};

}  // namespace othorro
