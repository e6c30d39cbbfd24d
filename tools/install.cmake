# What cmake --install and CPack deliver: the program, the library with its CMake package, and the docs.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/othorro)
install(TARGETS othorro_engine EXPORT othorro-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/othorro TYPE INCLUDE)
install(EXPORT othorro-targets NAMESPACE othorro:: DESTINATION ${package_directory})
write_basic_package_version_file(othorro-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES engine/othorro-config.cmake ${PROJECT_BINARY_DIR}/othorro-config-version.cmake
        DESTINATION ${package_directory})

if(OTHORRO_BUILD_PROGRAM)
  install(TARGETS othorro)
  install(PROGRAMS tools/plotter/plot.py TYPE BIN RENAME othorro-plot)
  install(FILES tools/ocaml/adapter.ml tools/python/adapter.py tools/perft-suite.txt tools/perft-suite-flat.txt
          DESTINATION ${CMAKE_INSTALL_DATADIR}/othorro)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/othorro)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Othorro project")
  set(CPACK_PACKAGE_DESCRIPTION "The othorro program, and a C++20 library with its headers and CMake package.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap (>= 0.8)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, python3-matplotlib")
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
