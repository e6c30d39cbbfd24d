// The arrays that kernels read and write.
#pragma once

#include <cstdint>

#include "bitboard/board.hpp"

namespace othorro {

/// A kernel writes whole vectors, so an array that it fills needs this many places to spare.
inline constexpr int max_lanes = 8;

/// Positions side by side, an array for each field.
template <int Stride>
struct Nodes {
  Bits<Stride>* mover;
  Bits<Stride>* other;
  Bits<Stride>* moves;
  std::int64_t* value;

  [[nodiscard]] Board<Stride> board(int at) const { return {mover[at], other[at]}; }
  void set_board(int at, const Board<Stride>& board) const {
    mover[at] = board.mover;
    other[at] = board.other;
  }
};

}  // namespace othorro
