find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)

foreach(trainer fit_evaluation fit_ordering fit_probcut fit_torus)
  add_executable(othorro_${trainer} ${trainer}.cpp)
  target_include_directories(othorro_${trainer} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_link_libraries(othorro_${trainer} PRIVATE othorro::engine fmt::fmt Eigen3::Eigen)
endforeach()

# This one runs for an hour on the machine that builds it. GCC 12 warns of vectors that its own intrinsics leave undefined.
target_compile_options(othorro_fit_evaluation PRIVATE -march=native
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized>")
