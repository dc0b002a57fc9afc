# Finds Boost and Catch2, or fetches pinned releases where CONJUGATE_FETCH_DEPENDENCIES allows it.

include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/find-boost-math.cmake)

function(conjugate_require_boost)
    conjugate_find_boost_math()
    if(NOT TARGET conjugate::boost_math AND CONJUGATE_FETCH_DEPENDENCIES AND NOT CONJUGATE_BOOST_INCLUDE_DIR)
        message(STATUS "Boost was not found: fetching 1.86.0")
        FetchContent_Declare(boost
            URL https://archives.boost.io/release/1.86.0/source/boost_1_86_0.tar.bz2
            URL_HASH SHA256=1bed88e40401b2cb7a1f76d4bab499e352fa4d0c5f31c0dbae64e24d34d7513b
            SOURCE_SUBDIR boost) # Headers only: this folder has nothing for CMake to build.
        FetchContent_MakeAvailable(boost)
        set(CONJUGATE_BOOST_INCLUDE_DIR ${boost_SOURCE_DIR})
        conjugate_find_boost_math()
    endif()
    if(NOT TARGET conjugate::boost_math)
        message(FATAL_ERROR "${conjugate_boost_problem}")
    endif()
endfunction()

# Defines the target catch_with_main, from Catch2 2.13 or 3.
function(conjugate_require_catch)
    if(CONJUGATE_CATCH_INCLUDE_DIR) # The one header of version 2, for a cross-compiler.
        add_library(Catch2::Catch2 INTERFACE IMPORTED)
        target_include_directories(Catch2::Catch2 INTERFACE ${CONJUGATE_CATCH_INCLUDE_DIR})
        set(Catch2_FOUND TRUE)
        set(Catch2_VERSION 2.13)
    else()
        find_package(Catch2 QUIET) # A version range would match neither major version.
    endif()
    if(NOT Catch2_FOUND OR Catch2_VERSION VERSION_LESS 2.13)
        if(Catch2_FOUND OR NOT CONJUGATE_FETCH_DEPENDENCIES)
            message(FATAL_ERROR "The tests need Catch2 2.13 or later. Install it, or set BUILD_TESTING=OFF.")
        endif()
        message(STATUS "Catch2 was not found: fetching 3.7.1")
        FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.7.1 GIT_SHALLOW ON)
        FetchContent_MakeAvailable(Catch2)
    endif()

    if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
        # Version 2 is one header, so compiling its main here suits any compiler, standard library and processor.
        set(main ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
        file(CONFIGURE OUTPUT ${main} CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
        add_library(catch_with_main STATIC ${main})
        target_compile_options(catch_with_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
        target_compile_definitions(catch_with_main PUBLIC CATCH_CONFIG_FAST_COMPILE)
        target_link_libraries(catch_with_main PUBLIC Catch2::Catch2)
    else()
        add_library(catch_with_main INTERFACE)
        target_link_libraries(catch_with_main INTERFACE Catch2::Catch2WithMain)
    endif()
endfunction()
