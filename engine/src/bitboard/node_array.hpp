// Room for the positions that a kernel writes.
#pragma once

#include <memory>

#include "bitboard/kernels.hpp"

namespace othorro {

/// The memory is left untouched until it is used, so room for the worst case costs little.
template <int Stride>
class NodeArray : public Nodes<Stride> {
 public:
  explicit NodeArray(std::size_t capacity)
      : bits_(new Bits<Stride>[3 * (capacity + max_lanes)]), values_(new std::int64_t[capacity + max_lanes]) {
    this->mover = bits_.get();
    this->other = this->mover + capacity + max_lanes;
    this->moves = this->other + capacity + max_lanes;
    this->value = values_.get();
  }

 private:
  std::unique_ptr<Bits<Stride>[]> bits_;
  std::unique_ptr<std::int64_t[]> values_;
};

}  // namespace othorro
