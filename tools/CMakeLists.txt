find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(othorro ${sources})
target_include_directories(othorro PRIVATE cli ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(othorro PRIVATE othorro_report CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

file(READ ocaml/adapter.ml ocaml_adapter)
file(READ python/adapter.py python_adapter)
configure_file(cli/commands/adapters.hpp.in generated/adapters.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ocaml/adapter.ml python/adapter.py)

# The time goes in the library.
target_compile_options(othorro PRIVATE $<$<CONFIG:Release>:-O1>)
othorro_unite(othorro)

# CLI11 runs once and is slow to optimise.
set_source_files_properties(cli/flags/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS OTHORRO_VERSION="${PROJECT_VERSION}")
