add_library(fuzz_targets STATIC targets.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(fuzz_targets PUBLIC othorro::engine)

add_executable(replay_fuzz_cases replay.cpp)
target_link_libraries(replay_fuzz_cases PRIVATE fuzz_targets)
add_test(NAME fuzz_cases COMMAND replay_fuzz_cases ${CMAKE_CURRENT_SOURCE_DIR}/cases)

if(OTHORRO_BUILD_FUZZERS)
  add_custom_target(fuzzers)
  foreach(name positions moves records saved units proofs gtp nboard answers)
    add_executable(fuzz_${name} entry.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    # A moment of fuzzing that repeats: so many runs from a seed, with the cases in a fixed order. Comparisons do not
    # guide it, since some are of addresses.
    file(GLOB cases CONFIGURE_DEPENDS cases/${name}/*)
    list(JOIN cases , cases)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=3000 -use_cmp=0 -seed_inputs=${cases})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
  endforeach()
endif()
