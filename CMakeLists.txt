cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS include/conjugate/core/version.hpp version_lines REGEX "^#define CONJUGATE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)

project(conjugate VERSION ${version} DESCRIPTION "Bayesian inference on counts" LANGUAGES CXX)

option(CONJUGATE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(CONJUGATE_BUILD_BENCHMARKS "Build the benchmarks and the studies" OFF)
option(CONJUGATE_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(CONJUGATE_FETCH_DEPENDENCIES "Download Boost and Catch2 if they are not found" ${PROJECT_IS_TOP_LEVEL})

include(cmake/dependencies.cmake)
conjugate_require_boost()

add_library(conjugate INTERFACE)
add_library(conjugate::conjugate ALIAS conjugate)
target_include_directories(conjugate INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(conjugate INTERFACE cxx_std_20)
target_link_libraries(conjugate INTERFACE conjugate::boost_math)

if(CONJUGATE_INSTALL)
    include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/development.cmake)
    include(cmake/reference.cmake)
endif()

if(CONJUGATE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    add_subdirectory(tests)
endif()

if(CONJUGATE_BUILD_BENCHMARKS)
    add_subdirectory(tests/benchmarks)
    add_subdirectory(tests/studies)
endif()
