find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(othorro_engine STATIC ${sources})
add_library(othorro::engine ALIAS othorro_engine)
target_compile_features(othorro_engine PUBLIC cxx_std_20)
target_include_directories(othorro_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(othorro_engine PRIVATE Threads::Threads)
set_source_files_properties(src/gtp/server.cpp PROPERTIES COMPILE_DEFINITIONS OTHORRO_VERSION="${PROJECT_VERSION}")
