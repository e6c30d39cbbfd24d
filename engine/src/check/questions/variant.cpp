#include "check/questions/variant.hpp"

#include <algorithm>

namespace othorro::verify {
namespace {

std::array<Square, 8> directions(const Variant& variant) {
  const auto& [a, b, c, d] = variant.diagonals;
  return {{a, b, c, d, {-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
}

/// How many discs a move flips in one direction.
int run_length(const Mistakes& mistakes, const Position& position, Square move, Square direction) {
  const bool diagonal = direction.row != 0 && direction.column != 0;
  if (diagonal && mistakes[no_diagonals]) return 0;

  const int size = position.size();
  const bool has_edges = mistakes[no_wrapping] || position.topology() == Topology::flat;
  Square square = move;
  for (int length = 0; length < size - 1; ++length) {
    square = {square.row + direction.row, square.column + direction.column};
    if (std::min(square.row, square.column) < 0 || std::max(square.row, square.column) >= size) {
      if (has_edges) return 0;
      square = position.wrap(square);
    }
    const Cell cell = position.cells()[square.row * size + square.column];
    if (cell == disc(position.side())) return length;
    if (cell != disc(opponent(position.side()))) return 0;
  }
  const bool misses_ring = has_edges || mistakes[no_rings] || (diagonal && mistakes[no_diagonal_rings]) ||
                           (mistakes[rings_need_a_disc] && position.count(disc(position.side())) == 0);
  return misses_ring ? 0 : size - 1;
}

int count_moves(const Variant& variant, const Position& position) {
  const bool repeats = variant.mistakes[repeated_moves];
  if (repeats && variant.list_length) return variant.list_length(position);
  int count = 0;
  for (const Square move : variant.legal_moves(position)) count += repeats ? variant.captures(position, move) : 1;
  return count;
}

}  // namespace

int Variant::captures(const Position& position, Square move) const {
  int count = 0;
  for (const Square direction : directions(*this)) count += run_length(mistakes, position, move, direction) > 0;
  return count;
}

std::vector<Square> Variant::legal_moves(const Position& position) const {
  const int size = position.size();
  std::vector<Square> moves;
  for (int index = 0; index < size * size; ++index) {
    const Square square{index / size, index % size};
    if (position.cells()[index] == Cell::empty && captures(position, square) > 0) moves.push_back(square);
  }
  return moves;
}

Position Variant::play(const Position& position, Square move) const {
  const Cell own = disc(position.side());
  Position next = position;
  next.set(move, own);
  for (const Square direction : directions(*this)) {
    const int length = run_length(mistakes, mistakes[live_flips] ? next : position, move, direction);
    for (int step = 1; step <= length; ++step) {
      const Square square{move.row + step * direction.row, move.column + step * direction.column};
      next.set(square, mistakes[flips_cancel] && next.at(square) == own ? position.at(square) : own);
    }
  }
  return passed(std::move(next));
}

int Variant::mobility(const Position& position) const {
  return count_moves(*this, position) - count_moves(*this, passed(position));
}

std::uint64_t Variant::perft(const Position& position, int depth) const {
  if (depth == 0) return 1;
  const std::vector<Square> moves = legal_moves(position);
  if (moves.empty()) {
    const Position other = passed(position);
    if (mistakes[pass_is_leaf] || legal_moves(other).empty()) return 1;
    return perft(other, mistakes[free_pass] ? depth : depth - 1);
  }
  if (depth == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const Square move : moves) leaves += perft(play(position, move), depth - 1);
  return leaves;
}

Position passed(Position position) {
  position.set_side(opponent(position.side()));
  return position;
}

}  // namespace othorro::verify
