#include "base/core/edges.hpp"

namespace othorro {
namespace {

/// Copies the squares that both boards have, and makes the others walls.
Position resized(const Position& position, int size, Topology topology) {
  Position result(size, topology);
  result.set_side(position.side());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool shared = row < position.size() && column < position.size();
      result.set({row, column}, shared ? position.at({row, column}) : Cell::wall);
    }
  }
  return result;
}

}  // namespace

Position as_torus(const Position& position) {
  return position.topology() == Topology::flat ? resized(position, position.size() + 1, Topology::torus) : position;
}

Position from_torus(const Position& torus, Topology topology) {
  return topology == Topology::flat ? resized(torus, torus.size() - 1, topology) : torus;
}

}  // namespace othorro
