// A position as bitboards, and its conversions to and from Position.
#pragma once

#include "base/core/cell_bytes.hpp"
#include "base/core/scoring.hpp"
#include "bitboard/bits.hpp"
#include "bitboard/learned/model.hpp"

namespace othorro {

/// The discs of the side to move and of the other side. Colours do not matter to the rules.
template <int Stride>
struct Board {
  Bits<Stride> mover;
  Bits<Stride> other;

  [[nodiscard]] Board passed() const { return {other, mover}; }
  [[nodiscard]] int material() const { return mover.count() - other.count(); }
  [[nodiscard]] int discs() const { return mover.count() + other.count(); }

  /// Every bit of the result depends on every square.
  [[nodiscard]] Word hash() const {
    Word hash = 0;
    for (int at = 0; at < Bits<Stride>::word_count; ++at) {
      hash = (hash ^ mover.words[at]) * 0x9e3779b97f4a7c15;
      hash = (hash ^ hash >> 32 ^ other.words[at]) * 0xd1342543de82ef95;
      hash ^= hash >> 29;
    }
    hash *= 0xbf58476d1ce4e5b9;
    return hash ^ hash >> 32;
  }

  friend bool operator==(const Board&, const Board&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  friend std::strong_ordering operator<=>(const Board&, const Board&) = default;
};

template <int Stride>
Bits<Stride> squares_of(const Position& position, Cell cell) {
  Bits<Stride> bits{};
  for (int row = 0; row < position.size(); ++row) bits.add_to_row(row, read_row(position, row, cell));
  return bits;
}

template <int Stride>
Board<Stride> to_board(const Position& position) {
  return {squares_of<Stride>(position, disc(position.side())),
          squares_of<Stride>(position, disc(opponent(position.side())))};
}

/// What stays the same through a game: the size, the topology and the walls.
template <int Stride>
struct Shape {
  int size;
  Topology topology;
  /// The squares that are not walls.
  Bits<Stride> open{};
  int open_count;

  Shape(int board_size, Topology board_topology, const Bits<Stride>& open_squares, int open_square_count)
      : size(board_size), topology(board_topology), open(open_squares), open_count(open_square_count) {}
  explicit Shape(const Position& position) : size(position.size()), topology(position.topology()) {
    const Bits<Stride> walls = squares_of<Stride>(position, Cell::wall);
    for (int row = 0; row < position.size(); ++row) open.add_to_row(row, low_bits(position.size()) & ~walls.row(row));
    open_count = open.count();
  }

  [[nodiscard]] bool has_walls() const { return open_count != size * size; }
  /// Null if nothing has been learned about this shape.
  [[nodiscard]] const Model* model() const { return model_for(size, topology, has_walls()); }
  /// Whether the translations, rotations and reflections of a position all play alike.
  [[nodiscard]] bool is_symmetric() const { return topology == Topology::torus && !has_walls(); }
  [[nodiscard]] int empties(const Board<Stride>& board) const { return open_count - board.discs(); }
  [[nodiscard]] Bits<Stride> empty_squares(const Board<Stride>& board) const {
    Bits<Stride> empty = open;
    for (int at = 0; at < Bits<Stride>::word_count; ++at) {
      empty.words[at] &= ~(board.mover.words[at] | board.other.words[at]);
    }
    return empty;
  }
  [[nodiscard]] int final_score(const Board<Stride>& board) const {
    return othorro::final_score(board.material(), empties(board), topology);
  }

  [[nodiscard]] Position to_position(const Board<Stride>& board, Side side) const {
    Position position(size, topology);
    write_position(board, side, position);
    return position;
  }
  /// Overwrites `position`, which must have the same size and topology.
  void write_position(const Board<Stride>& board, Side side, Position& position) const {
    const Bits<Stride>& black = side == Side::black ? board.mover : board.other;
    const Bits<Stride>& white = side == Side::black ? board.other : board.mover;
    position.set_side(side);
    write_cells(position, Stride, black.words.data(), white.words.data(), open.words.data());
  }

  friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace othorro
