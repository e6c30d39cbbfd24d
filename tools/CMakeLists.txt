find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(othorro ${sources})
target_include_directories(othorro PRIVATE cli)
target_link_libraries(othorro PRIVATE othorro::engine CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# The time goes in the library.
target_compile_options(othorro PRIVATE $<$<CONFIG:Release>:-O1>)
othorro_unite_folders(othorro)

# CLI11 runs once and is slow to optimise.
set_source_files_properties(cli/flags/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS OTHORRO_VERSION="${PROJECT_VERSION}")
