// A position of up to 8x8 as bitboards. Its turns convert and allocate nothing, so they are far quicker than a
// Position's.
#pragma once

#include <cstdint>
#include <optional>

#include "othorro/position.hpp"

namespace othorro {

/// Square (row, column) is bit 8 * row + column.
class SmallBoard {
 public:
  static constexpr int largest_size = 8;

  /// A larger position is an Error.
  explicit SmallBoard(const Position& position);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Position position() const;
  [[nodiscard]] std::uint64_t legal_moves() const;
  /// Nothing if the move is not legal.
  [[nodiscard]] std::optional<SmallBoard> play(Square square) const;

 private:
  struct Layout;

  std::uint64_t mover_;
  std::uint64_t other_;
  std::uint64_t open_;
  int size_;
  int open_count_;
  Topology topology_;
  Side side_;
};

}  // namespace othorro
