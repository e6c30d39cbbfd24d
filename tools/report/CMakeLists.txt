# What the front ends say alike. It needs no package, since pip builds it with a compiler alone.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(othorro_report STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(othorro_report PUBLIC ..)
target_link_libraries(othorro_report PUBLIC othorro::engine)
target_compile_options(othorro_report PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(othorro_report PROPERTIES POSITION_INDEPENDENT_CODE ON)
othorro_unite(othorro_report)
