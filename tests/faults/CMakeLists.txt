# Plants faults in a copy of the real kernels, for verify to find. Each is switched on at run time, so the kernels are
# compiled only once more, for one instruction set. That unit takes the place of the library's when the test is linked.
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
plant(disc_not_placed word/word_kernels.hpp "or3(parent_mover, flips, broadcast(1) << square)" "parent_mover | flips")
plant(replies_on_taken_squares word/word_kernels.hpp "store(nodes.moves + at, replies)"
      "store(nodes.moves + at, ~replies)")
plant(moves_never_used_up word/word_kernels.hpp "moves.words[0] = left" "moves.words[0]")
plant(too_many_children word/word_kernels.hpp "std::min(taken, available)" "1 << 28")
plant(ending_ignores_target word/word_endgame.hpp "lead - static_cast<Word>(target)" "lead")
plant(rows_all_empty rows/row_kernels.hpp "moves[row] &= empty_in(row, mover, other)"
      "moves[row] &= Layout::row_of(this->shape().open, row)")
plant(rows_ending_ignores_target rows/row_endgame.hpp "Layout::all(target)" "Layout::all(0)")
plant(slices_inverted sliced/slicer.hpp "boards[at].words[first + word]" "~boards[at].words[first + word]")

file(GLOB_RECURSE stale ${copy}/*.hpp)
foreach(file IN LISTS planted_files)
  file(CONFIGURE OUTPUT ${copy}/bitboard/${file} CONTENT "${text_of_${file}}" @ONLY)
  list(REMOVE_ITEM stale ${copy}/bitboard/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels}/${file})
endforeach()
if(stale)
  file(REMOVE ${stale})
endif()

add_executable(test_faults faults_test.cpp planted_kernels.cpp)
# The copies come first. As system headers, they get no warnings.
target_include_directories(test_faults SYSTEM PRIVATE ${copy} ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_faults PRIVATE othorro::engine GTest::gmock_main)
set_source_files_properties(faults_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(planted_kernels.cpp PROPERTIES COMPILE_OPTIONS "-O1;-g0;-fno-sanitize=all")
set_target_properties(test_faults PROPERTIES UNITY_BUILD OFF)
add_test(NAME faults COMMAND test_faults)
set_tests_properties(faults PROPERTIES LABELS engine)
