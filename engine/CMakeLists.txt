find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(othorro_engine STATIC ${sources})
add_library(othorro::engine ALIAS othorro_engine)
target_compile_features(othorro_engine PUBLIC cxx_std_20)
target_include_directories(othorro_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(othorro_engine PRIVATE Threads::Threads)
set_source_files_properties(src/gtp/server.cpp src/study/machine.cpp
                            PROPERTIES COMPILE_DEFINITIONS OTHORRO_VERSION="${PROJECT_VERSION}")
set_target_properties(othorro_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
# It may be linked into a shared object. Nothing replaces its functions there, so they can still be inlined.
target_compile_options(othorro_engine PRIVATE -fno-semantic-interposition)
# A project that fetches this one may choose no build type, and unoptimised kernels are of no use to it.
target_compile_options(othorro_engine PRIVATE $<$<CONFIG:>:-O2>)

othorro_unite_folders(othorro_engine)

# Each instruction set keeps a unit of its own, under its own target pragma. A debug build still optimises them a
# little, or the tests would crawl. The fuzzers are after the parsers, and instrumenting the kernels takes minutes.
set_source_files_properties(
  src/bitboard/isa/portable.cpp src/bitboard/isa/avx2.cpp src/bitboard/isa/avx512.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Debug>:-O1>;$<$<BOOL:${OTHORRO_BUILD_FUZZERS}>:-fno-sanitize=all>")
