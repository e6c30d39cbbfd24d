find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)

# These reach inside the library, to time a kernel alone or to leave out a part of a search.
function(othorro_add_bench name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_compile_definitions(${name} PRIVATE OTHORRO_BENCH_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_link_libraries(${name} PRIVATE othorro::engine fmt::fmt)
endfunction()

othorro_add_bench(othorro_bench suites.cpp callers.cpp)
target_link_libraries(othorro_bench PRIVATE benchmark::benchmark)
othorro_add_bench(othorro_search_parts search_parts.cpp)
othorro_add_bench(othorro_fit_ordering ${PROJECT_SOURCE_DIR}/tools/train/fit_ordering.cpp)
othorro_add_bench(othorro_fit_evaluation ${PROJECT_SOURCE_DIR}/tools/train/fit_evaluation.cpp)
othorro_add_bench(othorro_fit_probcut ${PROJECT_SOURCE_DIR}/tools/train/fit_probcut.cpp)
target_link_libraries(othorro_fit_evaluation PRIVATE Eigen3::Eigen)
target_link_libraries(othorro_fit_probcut PRIVATE Eigen3::Eigen)
# It runs for an hour where it is built. GCC 12 takes the vectors that its own intrinsics leave undefined for mistakes.
target_compile_options(othorro_fit_evaluation PRIVATE -march=native
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized>")
