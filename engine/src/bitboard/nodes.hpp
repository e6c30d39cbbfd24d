// The arrays that kernels read and write.
#pragma once

#include <cassert>
#include <cstdint>

#include "bitboard/board.hpp"

namespace othorro {

/// The positions in a vector of the widest instruction set, which has 512 bits. A position takes a 64-bit lane if it
/// fits one, and otherwise a lane as wide as its rows.
template <int Stride>
inline constexpr int max_lanes = 512 / (Stride == 8 ? 64 : Stride);

/// Positions side by side, an array for each field.
template <int Stride>
struct Nodes {
  Bits<Stride>* mover;
  Bits<Stride>* other;
  Bits<Stride>* moves;
  std::int64_t* value;
  /// The number of slots in each array. A kernel reads and writes whole vectors, so it may touch up to max_lanes - 1
  /// slots past the nodes that it was asked for.
  int room;

  [[nodiscard]] Board<Stride> board(int at) const { return {mover[at], other[at]}; }
  void set_board(int at, const Board<Stride>& board) const {
    assert(at < room);
    mover[at] = board.mover;
    other[at] = board.other;
  }

  /// The same arrays, starting at that node.
  [[nodiscard]] Nodes from(int at) const { return {mover + at, other + at, moves + at, value + at, room - at}; }

  /// What a kernel asserts before it touches the nodes below `end`.
  [[nodiscard]] bool has_room_to_run_over(int end) const { return end + max_lanes<Stride> - 1 <= room; }
};

}  // namespace othorro
