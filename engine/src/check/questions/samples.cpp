#include "check/questions/samples.hpp"

#include <algorithm>
#include <string>

#include "base/core/random.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"

namespace othorro::verify {
namespace {

constexpr int positions_of_size_3 = 2 * 19683;  // Two sides, and 3^9 boards.

int default_count(int size) { return board_kinds * (size <= 8 ? 24 : size <= 16 ? 8 : size <= 32 ? 2 : 1); }

Position position_of_size_3(int number, Topology topology) {
  Position position(3, topology);
  position.set_side(static_cast<Side>(number % 2));
  for (int index = 0, digits = number / 2; index < 9; ++index, digits /= 3) {
    position.set({index / 3, index % 3}, static_cast<Cell>(digits % 3));
  }
  return position;
}

}  // namespace

Samples::Samples(const VerifyOptions& options, Terrain terrain, int largest_default_size)
    : seed_(options.seed), terrain_(terrain), sizes_(options.sizes) {
  if (options.positions && *options.positions < 1) {
    throw Error("a check needs at least 1 position, not " + std::to_string(*options.positions));
  }
  for (int size = min_size; options.sizes.empty() && size <= largest_default_size; ++size) sizes_.push_back(size);
  std::sort(sizes_.begin(), sizes_.end());
  sizes_.erase(std::unique(sizes_.begin(), sizes_.end()), sizes_.end());

  for (const int size : sizes_) {
    const Position checked_size(size, topology_of(terrain));
    counts_.push_back(options.positions.value_or(default_count(size)));
    random_count_ += counts_.back();
    if (size == 3 && !options.positions) exhaustive_count_ = positions_of_size_3;
  }
}

Sample Samples::operator[](std::uint64_t number) const {
  if (number >= random_count_) {
    return {position_of_size_3(static_cast<int>(number - random_count_), topology_of(terrain_)), -1};
  }
  // All sizes take turns until the largest has had its count, then the others go on without it.
  int rounds_done = 0;
  std::size_t width = sizes_.size();
  for (; number >= width * (counts_[width - 1] - rounds_done); --width) {
    number -= width * (counts_[width - 1] - rounds_done);
    rounds_done = counts_[width - 1];
  }
  const int index = rounds_done + static_cast<int>(number / width);
  const int size = sizes_[number % width];
  return {random_position(seed_, size, index, terrain_), index, Random(Random(seed_).next() + size).next() + index};
}

std::uint64_t Samples::batch_end(std::uint64_t number) const {
  return std::min(number + (number < random_count_ ? 1 : 100), count());
}

double Samples::share_before(std::uint64_t number) const {
  constexpr double small_board_cost = 0.01;
  const auto work = [&](std::uint64_t end) {
    const std::uint64_t random = std::min(end, random_count_);
    return static_cast<double>(random) + small_board_cost * static_cast<double>(end - random);
  };
  return work(number) / work(count());
}

}  // namespace othorro::verify
