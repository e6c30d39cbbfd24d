// The positions that the benchmarks run on.
#pragma once

#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/reader.hpp"

namespace othorro::bench {

/// Seeded random play until half the board is full.
inline Position half_full(int size) {
  const Engine engine;
  std::mt19937 random(size);
  Position position = Position::start(size);
  while (2 * position.count(Cell::empty) > size * size) {
    const std::vector<Move> turns = engine.turns(position);
    position = turns.empty() ? Position::start(size) : engine.play(position, turns[random() % turns.size()]);
  }
  return position;
}

/// The positions of a file in bench/data.
inline std::vector<Position> listed(const std::string& name) {
  std::ifstream file(OTHORRO_BENCH_DATA "/" + name);
  if (!file) throw Error("cannot read " + name);
  std::vector<Position> positions;
  for (PositionReader reader(file); auto next = reader.next();) positions.push_back(next->position);
  return positions;
}

}  // namespace othorro::bench
