# Plants faults in a copy of the real kernels, for verify and the prover to find. Each is switched on at run time, so the
# kernels are compiled only once more, for one instruction set. That unit takes the place of the library's when a test is
# linked.
set(kernels ${PROJECT_SOURCE_DIR}/engine/src/bitboard)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/planted)

# In `file`, the expression `sound` becomes `faulty` while `fault` is switched on.
macro(plant fault file sound faulty)
  if(NOT DEFINED text_of_${file})
    file(READ ${kernels}/${file} text_of_${file})
    list(APPEND planted_files ${file})
  endif()
  string(FIND "${text_of_${file}}" "${sound}" found)
  if(found EQUAL -1)
    message(WARNING "The test of ${fault} will fail: ${file} no longer has \"${sound}\"")
  endif()
  string(REPLACE "${sound}" "(planted_fault == Fault::${fault} ? (${faulty}) : (${sound}))"
         text_of_${file} "${text_of_${file}}")
endmacro()

plant(short_runs word/word_flips.hpp "reach < N - 1" "reach < N - 4")
plant(disc_not_placed word/word_flips.hpp "or3(before.mover, flips, broadcast(1) << square)" "before.mover | flips")
plant(replies_on_taken_squares word/word_kernels.hpp "store(nodes.moves + at, replies)"
      "store(nodes.moves + at, ~replies)")
plant(moves_never_used_up word/word_kernels.hpp "moves.words[0] = left" "moves.words[0]")
plant(too_many_children word/word_kernels.hpp "std::min(taken, available)" "1 << 28")
plant(children_crash word/word_kernels.hpp "std::min(taken, available)" "crash()")
plant(children_never_come word/word_kernels.hpp "std::min(taken, available)" "spin()")
plant(children_fill_memory word/word_kernels.hpp "std::min(taken, available)" "fill_memory()")
plant(ending_ignores_target word/word_endgame.hpp "lead - static_cast<Word>(target)" "lead")
plant(rows_all_empty rows/row_rules.hpp "and_neither(open(row), mover[row], other[row])" "open(row)")
plant(rows_ending_ignores_target rows/row_endgame.hpp "Layout::all(target)" "Layout::all(0)")
plant(slices_inverted sliced/slicer.hpp "boards[at].words[first + word]" "~boards[at].words[first + word]")
plant(rows_stop_at_the_seam rows/row_line.hpp "starts | 1" "starts")
plant(slices_without_rings sliced/sliced_runs.hpp "or3(forward, backward, is_ring)" "forward | backward")
plant(row_moves_stop_at_the_seam rows/row_line.hpp "above_mixed + 1" "above_mixed")
plant(seams_without_rings features/seam_finder.hpp "of_other_colour | no_gap_yet_" "of_other_colour")
plant(slices_without_short_diagonals sliced/sliced_lines.hpp "length < 3" "length < 4")
plant(view_a_turn_short word/word_flips.hpp "columns >> 32 & N" "columns >> 32 & (N - 1)")
plant(shared_disc_counted_twice rows/row_flips.hpp "size % 2 == 0" "false")
plant(slices_ignore_walls sliced/sliced_rules.hpp "open[at]" "open[0]")
plant(words_from_the_first_parent word/word_kernels.hpp "nodes.other[move.node]" "nodes.other[moves[first].node]")
plant(rows_from_the_first_parent rows/row_kernels.hpp "move_in(lane).node" "move_in(0).node")
plant(last_bucket_forgotten sliced/sorted_slices.hpp "counts_[joined] > 0" "counts_[joined] > 9")
plant(children_lose_their_parents sliced/sorting_slicer.hpp "entry[2 * words_] = tag"
      "entry[2 * words_] = task_.walk == Walk::minmax ? 0 : tag")
plant(forecast_misses_long_runs features/torus_forecast.hpp "length < longest" "length < 2")
plant(blind_to_one_pattern word/word_rules.hpp "and_neither(open, mover, other)"
      "and_neither(open, mover, other) & ~where_zero(other ^ 0x0042001818004200, open)")

file(GLOB_RECURSE stale ${copy}/*.hpp)
foreach(file IN LISTS planted_files)
  file(CONFIGURE OUTPUT ${copy}/bitboard/${file} CONTENT "#include \"faults.hpp\"\n${text_of_${file}}" @ONLY)
  list(REMOVE_ITEM stale ${copy}/bitboard/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels}/${file})
endforeach()
if(stale)
  file(REMOVE ${stale})
endif()

add_library(planted_kernels OBJECT planted_kernels.cpp)
# The copies come first. As system headers, they get no warnings.
target_include_directories(planted_kernels SYSTEM PUBLIC ${copy} ${PROJECT_SOURCE_DIR}/engine/src)
target_include_directories(planted_kernels PUBLIC .)
target_link_libraries(planted_kernels PUBLIC othorro::engine)
target_compile_options(planted_kernels PRIVATE -O1 -g0 -fno-sanitize=all)

# The real program, linked with those kernels.
if(OTHORRO_BUILD_PROGRAM)
  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
  find_package(fmt REQUIRED)
  add_executable(othorro_with_faults choose_fault.cpp $<TARGET_OBJECTS:othorro>)
  target_link_libraries(othorro_with_faults PRIVATE planted_kernels othorro_report fmt::fmt)
  add_test(NAME faults COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(faults PROPERTIES LABELS engine ENVIRONMENT "OTHORRO=$<TARGET_FILE:othorro_with_faults>")
endif()
