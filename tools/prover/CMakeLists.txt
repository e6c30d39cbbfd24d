find_package(fmt REQUIRED)
find_path(Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)

# All but the kernels, which the tests compile again with faults. It draws and parses with the program's own objects.
file(GLOB sources CONFIGURE_DEPENDS claims/*.cpp logic/*.cpp)
add_library(othorro_prover STATIC EXCLUDE_FROM_ALL ${sources} proof.cpp report.cpp
            "$<FILTER:$<TARGET_OBJECTS:othorro>,EXCLUDE,/main\\.cpp>")
target_include_directories(othorro_prover PUBLIC . ../cli ${PROJECT_SOURCE_DIR}/engine/src)
target_include_directories(othorro_prover SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(othorro_prover PUBLIC othorro_report fmt::fmt PRIVATE ${Z3_LIBRARY})
target_compile_options(othorro_prover PRIVATE -O2)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(othorro_prover PROPERTIES UNITY_BUILD ON)
endif()

# Compiles the kernels into `target`, for formulas and for real vectors. The time of a proof goes elsewhere, so they are
# not optimised. A vector that is never set gets a pattern that is no formula, and using it stops the proof.
function(othorro_add_provable_kernels target)
  file(GLOB units CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/isa/*.cpp)
  target_sources(${target} PRIVATE ${units})
  target_link_libraries(${target} PRIVATE othorro_prover)
  target_compile_options(${target} PRIVATE -O0 -ftrivial-auto-var-init=pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

add_executable(othorro_prove EXCLUDE_FROM_ALL main.cpp)
othorro_add_provable_kernels(othorro_prove)
