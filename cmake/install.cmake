# Installs the headers with a CMake package and a pkg-config file, all relocatable, and sets up CPack.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/conjugate)
set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(DIRECTORY include/conjugate TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS conjugate EXPORT conjugate-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT conjugate-targets NAMESPACE conjugate:: DESTINATION ${package_dir})

# A request for 0.1 finds any later 0.x. The changelog lists the few steps that an upgrade may need.
write_basic_package_version_file(conjugate-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/conjugate-config.cmake cmake/find-boost-math.cmake
              ${PROJECT_BINARY_DIR}/conjugate-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/conjugate.pc.in conjugate.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/conjugate.pc DESTINATION ${pkgconfig_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME conjugate-${PROJECT_VERSION})
    set(CPACK_PACKAGE_CONTACT "The conjugate project")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    string(REGEX REPLACE "[][+*?.^$()|\\]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}") # It may hold c++.
    set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build|[.]git(/|$))")
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_DEBIAN_PACKAGE_NAME libconjugate-dev)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev (>= 1.74)")
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A header-only C++20 library for the Beta and Dirichlet families.")
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian-copyright.cmake)
    include(CPack)
endif()
