#include "othorro/small_board.hpp"

#include "base/core/range.hpp"
#include "bitboard/isa/dispatch.hpp"

namespace othorro {

/// A SmallBoard in the kernels' own terms.
struct SmallBoard::Layout {
  explicit Layout(const SmallBoard& small)
      : shape(small.size_, small.topology_, {small.open_}, small.open_count_), board{{small.mover_}, {small.other_}} {}

  static const LayoutEntries<8>& kernels() {
    static const LayoutEntries<8>& best = entries_of<8>(supported_isas().back());
    return best;
  }

  Shape<8> shape;
  Board<8> board;
};

SmallBoard::SmallBoard(const Position& position)
    : size_(position.size()), topology_(position.topology()), side_(position.side()) {
  check_range("the size of a small board", size_, min_size, largest_size);
  const Shape<8> shape(position);
  const Board<8> board = to_board<8>(position);
  mover_ = board.mover.words[0];
  other_ = board.other.words[0];
  open_ = shape.open.words[0];
  open_count_ = shape.open_count;
}

Position SmallBoard::position() const {
  const Layout layout(*this);
  return layout.shape.to_position(layout.board, side_);
}

std::uint64_t SmallBoard::legal_moves() const {
  const Layout layout(*this);
  return Layout::kernels().legal_moves(layout.shape, layout.board).words[0];
}

std::optional<SmallBoard> SmallBoard::play(Square square) const {
  const Layout layout(*this);
  const bool is_on_board = square.row >= 0 && square.row < size_ && square.column >= 0 && square.column < size_;
  if (!is_on_board || !layout.shape.empty_squares(layout.board).has(Bits<8>::index_of(square))) return std::nullopt;
  const Board<8> after = Layout::kernels().play(layout.shape, layout.board, Bits<8>::index_of(square));
  if (after.mover == layout.board.other) return std::nullopt;
  SmallBoard child = *this;
  child.mover_ = after.mover.words[0];
  child.other_ = after.other.words[0];
  child.side_ = opponent(side_);
  return child;
}

}  // namespace othorro
