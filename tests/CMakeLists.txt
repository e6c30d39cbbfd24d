find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One test program for each folder of engine/.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/engine engine/*)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS engine/${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
  target_compile_definitions(test_${folder} PRIVATE OTHORRO_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(test_${folder} PRIVATE -O0)  # The work is in the library; this halves the build.
  target_link_libraries(test_${folder} PRIVATE othorro::engine GTest::gmock_main rapidcheck)
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()
