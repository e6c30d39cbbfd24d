# The prover, on the copy of the kernels that ../faults plants its faults in.
add_executable(test_prover proof_test.cpp logic_test.cpp operations_test.cpp)
target_link_libraries(test_prover PRIVATE planted_kernels GTest::gmock_main)
othorro_add_provable_kernels(test_prover)

function(test_operations_of isa)
  add_library(operations_${isa} OBJECT real_operations.cpp)
  target_compile_definitions(operations_${isa} PRIVATE OTHORRO_ISA=${isa} OTHORRO_ISA_HEADER="bitboard/simd/${isa}.hpp")
  target_compile_options(operations_${isa} PRIVATE ${ARGN})
  target_include_directories(operations_${isa} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_link_libraries(operations_${isa} PRIVATE othorro::engine)
  target_link_libraries(test_prover PRIVATE operations_${isa})
endfunction()

test_operations_of(portable)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  test_operations_of(avx2 -mavx2)
  test_operations_of(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()

add_test(NAME prover COMMAND test_prover)
add_dependencies(test_prover othorro_prove)
add_test(NAME prove COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_prove.py)
set_tests_properties(prove PROPERTIES ENVIRONMENT "OTHORRO_PROVE=$<TARGET_FILE:othorro_prove>")
