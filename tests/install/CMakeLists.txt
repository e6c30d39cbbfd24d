# Builds the examples of docs/library.md, and runs them. On its own this folder is an outside project, which finds
# an installed Othorro or fetches OTHORRO_URL.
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

# Sets `result` to all the page's blocks of code in that language, each between `before` and `after`.
function(blocks_of language before after result)
  set(blocks "")
  while(text MATCHES "```${language}\n(([^`]|`[^`])*)```(.*)")
    string(APPEND blocks "${before}${CMAKE_MATCH_1}${after}")
    set(text "${CMAKE_MATCH_3}")
  endwhile()
  set(${result} "${blocks}" PARENT_SCOPE)
endfunction()

# The `cpp` block is a whole program. Each `c++` block is a fragment of a function, and the `text` blocks are their output.
blocks_of(cpp "" "" program)
blocks_of([[c\+\+]] "{\n" "}\n" fragments)
blocks_of(text "" "" output)
file(CONFIGURE OUTPUT example.cpp CONTENT "@program@" @ONLY)
file(CONFIGURE OUTPUT expected.txt CONTENT "@output@" @ONLY)
configure_file(fragments.cpp.in fragments.cpp @ONLY)

add_executable(example ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
target_link_libraries(example PRIVATE othorro::engine)

# The fragments are built as a plug-in would be: as a shared object, which takes in the whole library.
add_library(plug_in SHARED ${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp)
target_link_libraries(plug_in PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,othorro::engine>)
file(CONFIGURE OUTPUT host.cpp CONTENT "void run_fragments();\nint main() { run_fragments(); }\n")
add_executable(host ${CMAKE_CURRENT_BINARY_DIR}/host.cpp)
target_link_libraries(host PRIVATE plug_in)

enable_testing()
configure_file(../data/inputs/wthor.wtb games.wtb COPYONLY)
add_test(NAME examples COMMAND sh -c [[($0 "$1" && $0 "$2") >output.txt && diff expected.txt output.txt]]
                               "${CMAKE_CROSSCOMPILING_EMULATOR}" $<TARGET_FILE:example> $<TARGET_FILE:host>)
