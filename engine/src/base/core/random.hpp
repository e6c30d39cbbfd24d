// Random choices that are the same on every platform, which those of <random>'s distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>

#include "othorro/position.hpp"

namespace othorro {

/// SplitMix64, by Steele, Lea and Flood.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// One of 0..count-1. The bias is under count / 2^64.
  std::size_t below(std::size_t count) { return next() % count; }

 private:
  std::uint64_t state_;
};

/// A hash of the cells and the side to move.
inline std::uint64_t fingerprint(const Position& position, std::uint64_t seed) {
  std::uint64_t hash = Random(seed).next() ^ static_cast<std::uint64_t>(position.side());
  for (const Cell cell : position.cells()) hash = Random(hash).next() ^ static_cast<std::uint64_t>(cell);
  return hash;
}

}  // namespace othorro
