find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

add_executable(othorro_bench suites.cpp callers.cpp small_calls.cpp)
target_link_libraries(othorro_bench PRIVATE othorro::engine benchmark::benchmark fmt::fmt)
# It reaches inside the library, to time a kernel alone.
target_include_directories(othorro_bench PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(othorro_bench PRIVATE OTHORRO_BENCH_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
