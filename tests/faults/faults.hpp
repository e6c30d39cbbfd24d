// The faults that CMakeLists.txt plants in the portable kernels.
#pragma once

#include <cstdint>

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
};

inline Fault planted_fault = Fault::none;

}  // namespace othorro
