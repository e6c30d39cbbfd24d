find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Each folder under engine/ that has tests becomes one program, named after the last part of its path.
file(GLOB_RECURSE paths CONFIGURE_DEPENDS engine/*_test.cpp)
list(TRANSFORM paths REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES paths)
foreach(path IN LISTS paths)
  cmake_path(GET path FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
  target_compile_definitions(test_${folder} PRIVATE OTHORRO_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(test_${folder} PRIVATE -O0)  # The work is in the library; this halves the build.
  target_link_libraries(test_${folder} PRIVATE othorro::engine GTest::gmock_main rapidcheck)
  othorro_unite(test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES LABELS engine ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()
target_link_libraries(test_report PRIVATE othorro_report)

# The plain solver does its own work.
set_source_files_properties(engine/search/solve/plain_solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(install)

if(OTHORRO_BUILD_PROGRAM OR OTHORRO_BUILD_BENCHMARKS)
  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
endif()

# The real command line: one test for each file, so that they run side by side.
if(OTHORRO_BUILD_PROGRAM)
  file(GLOB files CONFIGURE_DEPENDS cli/test_*.py)
  foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "cli_\\1" name ${file})
    add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider ${file})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "OTHORRO=$<TARGET_FILE:othorro>")
  endforeach()
endif()

if(OTHORRO_BUILD_BENCHMARKS)
  add_test(NAME trainer COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/train)
  set_tests_properties(trainer PROPERTIES ENVIRONMENT
    "TRAINER=$<TARGET_FILE:othorro_fit_evaluation>;TORUS_TRAINER=$<TARGET_FILE:othorro_fit_torus>")
endif()

if(OTHORRO_BUILD_PROVER)
  add_subdirectory(prover)
endif()
