#include "othorro/leaves.hpp"

#include <string>

#include "base/core/cell_bytes.hpp"
#include "othorro/error.hpp"

namespace othorro {

void Leaves::write_cells(std::span<std::int8_t> cells) const {
  const std::size_t area = size_ * size_;
  if (cells.size() != count() * area) {
    throw Error("these boards have " + std::to_string(count() * area) + " cells, not " + std::to_string(cells.size()));
  }
  for (int board = 0; board < count(); ++board) {
    const std::uint64_t* const own = discs(board, player_).data();
    const std::uint64_t* const opposing = discs(board, opponent(player_)).data();
    write_squares(size_, stride(), &cells[board * area], [=, open = bitboards_.open](int byte) {
      const std::uint64_t walls = spread_byte(open, byte) ^ low_bit_of_each_byte;
      return spread_byte(own, byte) + spread_byte(opposing, byte) * std::uint8_t{0xff} + walls * 2;
    });
  }
}

Position Leaves::position(int board) const {
  if (board < 0 || board >= count()) {
    throw Error("there is no board " + std::to_string(board) + " among " + std::to_string(count()));
  }
  Position position(size_, topology_);
  position.set_side(to_move_);
  othorro::write_cells(position, stride(), discs(board, Side::black).data(), discs(board, Side::white).data(),
                       bitboards_.open);
  return position;
}

}  // namespace othorro
