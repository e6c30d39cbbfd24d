# Builds the example of docs/library.md and a program of the released API, and runs them. On its own this folder is an
# outside project, which finds an installed Othorro or fetches OTHORRO_URL.
cmake_minimum_required(VERSION 3.25)
project(othorro_example LANGUAGES CXX)

if(OTHORRO_URL)
  include(FetchContent)
  FetchContent_Declare(othorro GIT_REPOSITORY ${OTHORRO_URL} GIT_TAG ${OTHORRO_COMMIT})
  FetchContent_MakeAvailable(othorro)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(othorro 0.1 REQUIRED)
endif()

set(page ${CMAKE_CURRENT_SOURCE_DIR}/../../docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
foreach(language cpp text)
  string(REGEX MATCH "```${language}\n([^`]|`[^`])*" block "${text}")
  string(REPLACE "```${language}\n" "" block "${block}")
  file(GENERATE OUTPUT example.${language} CONTENT "${block}")
endforeach()

add_executable(example ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
target_link_libraries(example PRIVATE othorro::engine)

enable_testing()
add_test(NAME example COMMAND sh -c [["$@" >output.text && diff example.text output.text]] sh
                              ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example>)

# A program that was written for release 0.1.0 and uses all of its API. It is built as a plug-in would be: as a shared
# object, which takes in the whole library. Add to it for a new release, but never change it to make it pass.
add_library(released_api SHARED released/analysis.cpp released/playing.cpp released/shapes.cpp released/values.cpp)
target_link_libraries(released_api PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,othorro::engine>)
target_compile_options(released_api PRIVATE -O0)
add_executable(released_program released/main.cpp)
target_link_libraries(released_program PRIVATE released_api)
add_test(NAME released_api COMMAND released_program)
set_tests_properties(released_api PROPERTIES TIMEOUT 300)
