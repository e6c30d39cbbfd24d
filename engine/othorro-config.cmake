# What find_package(othorro) reads. It gives the target othorro::engine.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/othorro-targets.cmake)
