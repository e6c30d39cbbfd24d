find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

add_executable(othorro_bench suites.cpp callers.cpp)
add_executable(othorro_search_parts search_parts.cpp)
target_link_libraries(othorro_bench PRIVATE benchmark::benchmark)

# Both reach inside the library, to time a kernel alone or to leave out a part of a search.
foreach(target othorro_bench othorro_search_parts)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_compile_definitions(${target} PRIVATE OTHORRO_BENCH_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_link_libraries(${target} PRIVATE othorro::engine fmt::fmt)
endforeach()
