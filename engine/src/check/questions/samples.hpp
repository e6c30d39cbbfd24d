// The positions that a run checks: played-out games, made-up boards, and every 3x3 board.
#pragma once

#include <cstdint>
#include <vector>

#include "othorro/verify.hpp"

namespace othorro::verify {

/// Which boards a run draws from. Another program gets no walls, so `torus` or `plain_flat`.
enum class Terrain : std::uint8_t { torus, flat, mixed, plain_flat };

constexpr Topology topology_of(Terrain terrain) {
  return terrain == Terrain::flat || terrain == Terrain::plain_flat ? Topology::flat : Topology::torus;
}

struct Sample {
  Position position;
  /// The position's number among the random positions of its size; -1 for one of the 3x3 boards taken in turn.
  int index = 0;
  /// Seeds the random parts of the questions about this position.
  std::uint64_t seed = 0;
};

/// A list that makes each position on demand, from the seed, its size and its index alone. The sizes take turns.
class Samples {
 public:
  /// Sizes or a count out of range are an Error.
  Samples(const VerifyOptions& options, Terrain terrain, int largest_default_size);

  [[nodiscard]] const std::vector<int>& sizes() const { return sizes_; }
  [[nodiscard]] std::uint64_t count() const { return random_count_ + exhaustive_count_; }
  [[nodiscard]] Sample operator[](std::uint64_t number) const;
  /// Where a batch that starts at `number` ends: a random position goes alone, and the 3x3 boards by the hundred.
  [[nodiscard]] std::uint64_t batch_end(std::uint64_t number) const;
  /// Roughly how much of the work lies before `number`, from 0 to 1.
  [[nodiscard]] double share_before(std::uint64_t number) const;

 private:
  std::uint64_t seed_;
  Terrain terrain_;
  std::vector<int> sizes_;
  std::vector<int> counts_;  // For each size. They never grow with the size.
  std::uint64_t random_count_ = 0;
  std::uint64_t exhaustive_count_ = 0;
};

/// Positions with these many consecutive indexes include one of each kind.
inline constexpr int board_kinds = 7;

/// A position of the kind that `index` selects.
Position random_position(std::uint64_t seed, int size, int index, Terrain terrain);

}  // namespace othorro::verify
