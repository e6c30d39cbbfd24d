file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(EMSCRIPTEN)  # A browser has no processes, no files and no threads.
  list(FILTER sources EXCLUDE REGEX "/src/((base/process|jobs|play/gtp|play/nboard|check)/|study/benchmark)")
else()
  find_package(Threads REQUIRED)
endif()
if(OTHORRO_WIDEST_VECTOR LESS 512)
  list(FILTER sources EXCLUDE REGEX "/isa/avx512\\.cpp$")
endif()
if(OTHORRO_WIDEST_VECTOR LESS 256)
  list(FILTER sources EXCLUDE REGEX "/isa/avx2\\.cpp$")
endif()

# The layers above Engine spend their time in it, so optimising them fully would only lengthen the build.
set(upper_layers "/src/(base/process|formats|play|study|jobs|check)/")
set(upper_sources ${sources})
list(FILTER upper_sources INCLUDE REGEX ${upper_layers})
list(FILTER sources EXCLUDE REGEX ${upper_layers})

add_library(othorro_upper_layers OBJECT ${upper_sources})
add_library(othorro_engine STATIC ${sources} $<TARGET_OBJECTS:othorro_upper_layers>)
# Each file of weights becomes a source file. It goes with the upper layers, or every other file would wait for it.
function(othorro_embed name file)
  add_custom_command(OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -P ${CMAKE_CURRENT_SOURCE_DIR}/src/bitboard/learned/embed.cmake
    DEPENDS src/bitboard/learned/embed.cmake src/bitboard/learned/${file} VERBATIM)
  target_sources(othorro_upper_layers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
othorro_embed(classic_weights weights.bin)
othorro_embed(torus_weights torus_weights.bin)
add_library(othorro::engine ALIAS othorro_engine)
set_target_properties(othorro_engine PROPERTIES EXPORT_NAME engine)

foreach(target othorro_engine othorro_upper_layers)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
  # It may be linked into a shared object. Nothing replaces its functions there, so they can still be inlined.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Emscripten,Darwin>>:-fno-semantic-interposition>)
  othorro_unite(${target} perft search selective solve)
endforeach()

target_compile_definitions(othorro_engine PRIVATE OTHORRO_WIDEST_VECTOR=${OTHORRO_WIDEST_VECTOR})
target_compile_definitions(othorro_upper_layers PRIVATE OTHORRO_VERSION="${PROJECT_VERSION}")
# A project that fetches this one may choose no build type, and unoptimised kernels are of no use to it.
target_compile_options(othorro_engine PRIVATE $<$<CONFIG:>:-O2>)
target_compile_options(othorro_upper_layers PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)

# The kernels have more vectors than registers. GCC spills fewer if it orders them before it assigns the registers.
set(scheduling "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fschedule-insns;-fsched-pressure>")
# Each instruction set keeps a unit of its own, under its own target pragma. A debug build still optimises them a
# little, or the tests would crawl. The fuzzers are after the parsers, and instrumenting the kernels takes minutes.
set_source_files_properties(
  src/bitboard/isa/portable.cpp src/bitboard/isa/avx2.cpp src/bitboard/isa/avx512.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "${scheduling};$<$<CONFIG:Debug>:-O1>;$<$<BOOL:${OTHORRO_BUILD_FUZZERS}>:-fno-sanitize=all>")
