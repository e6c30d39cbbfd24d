# Builds the example of docs/library.md and checks what it prints. On its own this folder is an outside project, which
# finds an installed Othorro or fetches OTHORRO_URL.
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
