// The engines under test, and positions to try them on.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <ostream>
#include <random>

#include "othorro/engine.hpp"
#include "othorro/notation.hpp"

namespace othorro {

inline std::ostream& operator<<(std::ostream& out, const Position& position) { return out << to_string(position); }
inline std::ostream& operator<<(std::ostream& out, Move move) { return out << to_string(move); }
inline std::ostream& operator<<(std::ostream& out, Isa isa) { return out << to_string(isa); }

namespace testing {

inline Engine reference_engine() { return Engine({.backend = Backend::reference}); }

inline bool cpu_has(Isa isa) {
  const std::vector<Isa> isas = supported_isas();
  return std::find(isas.begin(), isas.end(), isa) != isas.end();
}

/// A suite that runs once for each instruction set. One that the CPU lacks is reported as skipped.
class OnEachIsa : public ::testing::TestWithParam<Isa> {
 protected:
  void SetUp() override {
    if (!cpu_has(GetParam())) GTEST_SKIP() << "this CPU has no " << GetParam();
  }

  static Engine engine(EngineOptions options = {}) {
    options.isa = GetParam();
    return Engine(options);
  }
};

#define RUN_ON_EACH_ISA(suite)                                                                  \
  INSTANTIATE_TEST_SUITE_P(On, suite, ::testing::Values(Isa::portable, Isa::avx2, Isa::avx512), \
                           ::testing::PrintToStringParamName())

/// Random play from the start, until that many squares are empty or the game is over.
inline Position played_out(int size, int empties, unsigned seed, Topology topology = Topology::torus) {
  const Engine engine;
  std::mt19937 random(seed);
  Position position = Position::start(size, topology);
  for (std::vector<Move> turns; position.count(Cell::empty) > empties && !(turns = engine.turns(position)).empty();) {
    position = engine.play(position, turns[random() % turns.size()]);
  }
  return position;
}

/// A board that no game need reach. One colour may nearly fill it, which makes long runs, rings and passes.
inline Position made_up(int size, int empties, int walls, unsigned seed, Topology topology = Topology::torus) {
  std::mt19937 random(seed);
  const auto any_square = [&] { return Square{static_cast<int>(random() % size), static_cast<int>(random() % size)}; };
  const unsigned one_black_in = std::array{2U, 2U, 5U, 20U, 200U}[random() % 5];
  Position position(size, topology);
  for (int square = 0; square < size * size; ++square) {
    position.set({square / size, square % size}, random() % one_black_in == 0 ? Cell::black : Cell::white);
  }
  while (walls-- > 0) position.set(any_square(), Cell::wall);
  while (empties-- > 0) position.set(any_square(), Cell::empty);
  position.set_side(random() % 2 == 0 ? Side::black : Side::white);
  return position;
}

inline Position after_line(Position position, const std::vector<Move>& line) {
  for (const Move move : line) position = reference_engine().play(position, move);
  return position;
}

/// A value at the end of a line, for the side to move at its start.
inline int seen_from_start(int value, const std::vector<Move>& line) { return line.size() % 2 == 0 ? value : -value; }

}  // namespace testing
}  // namespace othorro
