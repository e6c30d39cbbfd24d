// The faults that CMakeLists.txt plants in the portable kernels.
#pragma once

#include <csignal>
#include <cstdint>
#include <string>
#include <vector>

namespace othorro {

enum class Fault : std::uint8_t {
  none,
  short_runs,
  disc_not_placed,
  replies_on_taken_squares,
  moves_never_used_up,
  too_many_children,
  ending_ignores_target,
  rows_all_empty,
  rows_ending_ignores_target,
  slices_inverted,
  rows_stop_at_the_seam,
  slices_without_rings,
  slices_without_short_diagonals,
  view_a_turn_short,
  shared_disc_counted_twice,
  slices_ignore_walls,
  words_from_the_first_parent,
  rows_from_the_first_parent,
  last_bucket_forgotten,
  children_lose_their_parents,
  blind_to_one_pattern,
  children_crash,
  children_never_come,
  children_fill_memory,
  forecast_misses_long_runs,
  seams_without_rings,
  row_moves_stop_at_the_seam,
};

inline Fault planted_fault = Fault::none;

// What a wrong kernel may do to a search. Whether the other faults do so depends on the compiler.

inline int crash() { return std::raise(SIGKILL); }

inline int spin() {
  for (volatile bool for_ever = true; for_ever;) continue;
  return 0;
}

inline int fill_memory() {
  static std::vector<std::string> hoard;
  while (hoard.size() < 1024) hoard.emplace_back(std::size_t{1} << 20, 'x');
  return 0;
}

}  // namespace othorro
