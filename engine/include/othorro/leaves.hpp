// The leaves that a search hands to a caller's evaluation when that evaluates many boards in one call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "othorro/position.hpp"

namespace othorro {

/// Boards of one shape, all with the same side to move. This is a view of the search's own memory, and is valid only
/// during the call of the evaluation.
class Leaves {
 public:
  /// Arrays of bitboards of stride² bits: `count` for each side, and one for the squares that are not walls.
  struct Bitboards {
    int count;
    int stride;
    const std::uint64_t* black;
    const std::uint64_t* white;
    const std::uint64_t* open;
  };

  Leaves(int size, Topology topology, Side player, Side to_move, const Bitboards& bitboards)
      : size_(size), topology_(topology), player_(player), to_move_(to_move), bitboards_(bitboards) {}

  /// The number of boards, which is at least 1.
  [[nodiscard]] int count() const { return bitboards_.count; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Topology topology() const { return topology_; }
  /// The side to move at the root of the search. The evaluation must give its values for this side.
  [[nodiscard]] Side player() const { return player_; }
  [[nodiscard]] Side to_move() const { return to_move_; }

  /// The bits for each row of a bitboard: the least of 8, 16, 32 and 64 that is size() or more.
  [[nodiscard]] int stride() const { return bitboards_.stride; }
  /// A bitboard, the lowest word first: square (row, column) is bit row * stride() + column. Up to 8x8 it is one word.
  [[nodiscard]] std::span<const std::uint64_t> discs(int board, Side side) const {
    const std::size_t words = stride() * stride() / 64;
    return {(side == Side::black ? bitboards_.black : bitboards_.white) + board * words, words};
  }

  [[nodiscard]] const Bitboards& bitboards() const { return bitboards_; }

  /// Writes count() * size()² numbers, board by board and row by row: 1 for the player's disc, -1 for the other side's,
  /// 0 for an empty square and 2 for a wall. A span of another length is an Error.
  void write_cells(std::span<std::int8_t> cells) const;
  /// A copy of one board. This is slower than discs() or write_cells().
  [[nodiscard]] Position position(int board) const;

 private:
  int size_;
  Topology topology_;
  Side player_;
  Side to_move_;
  Bitboards bitboards_;
};

}  // namespace othorro
