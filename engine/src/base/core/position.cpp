#include "othorro/position.hpp"

#include <algorithm>
#include <string>

#include "base/core/scoring.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"

namespace othorro {

Position::Position(int size, Topology topology) : size_(size), topology_(topology) {
  const bool flat = topology == Topology::flat;
  const int largest = flat ? max_flat_size : max_size;
  if (size < min_size || size > largest) {
    throw Error("size " + std::to_string(size) + " is out of range: " + (flat ? "flat boards" : "boards") +
                " go from " + std::to_string(min_size) + " to " + std::to_string(largest));
  }
  cells_.assign(size * size, Cell::empty);
}

Position Position::start(int size, Topology topology) {
  Position position(size, topology);
  const bool flat = topology == Topology::flat;
  if (flat && size % 2 != 0) throw Error("a flat start needs an even size, not " + std::to_string(size));

  const int corner = flat ? size / 2 - 1 : 0;
  const Side on_diagonal = flat ? Side::white : Side::black;
  position.set({corner, corner}, disc(on_diagonal));
  position.set({corner + 1, corner + 1}, disc(on_diagonal));
  position.set({corner, corner + 1}, disc(opponent(on_diagonal)));
  position.set({corner + 1, corner}, disc(opponent(on_diagonal)));
  return position;
}

Square Position::wrap(Square square) const {
  if (square.row >= 0 && square.row < size_ && square.column >= 0 && square.column < size_) return square;
  if (topology_ == Topology::flat) {
    throw Error("(" + std::to_string(square.row) + "," + std::to_string(square.column) +
                ") is off the board: flat coordinates do not wrap");
  }
  return {(square.row % size_ + size_) % size_, (square.column % size_ + size_) % size_};
}

Cell Position::at(Square square) const {
  const auto [row, column] = wrap(square);
  return cells_[row * size_ + column];
}

void Position::set(Square square, Cell cell) {
  const auto [row, column] = wrap(square);
  cells_[row * size_ + column] = cell;
}

int Position::count(Cell cell) const { return static_cast<int>(std::count(cells_.begin(), cells_.end(), cell)); }

int material(const Position& position) {
  return position.count(disc(position.side())) - position.count(disc(opponent(position.side())));
}

int final_score(const Position& position) {
  return final_score(material(position), position.count(Cell::empty), position.topology());
}

Winner winner(const Position& position, int score) {
  if (score == 0) return position.topology() == Topology::flat ? Winner::draw : Winner::black;
  const Side ahead = score > 0 ? position.side() : opponent(position.side());
  return ahead == Side::black ? Winner::black : Winner::white;
}

}  // namespace othorro
