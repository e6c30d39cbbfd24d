# The module othorro._engine. pip builds it: see pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_engine NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_engine PRIVATE .)
target_link_libraries(_engine PRIVATE othorro_report)
target_compile_definitions(_engine PRIVATE OTHORRO_VERSION="${PROJECT_VERSION}")
othorro_unite(_engine)
install(TARGETS _engine LIBRARY DESTINATION othorro)
