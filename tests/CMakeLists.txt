# Each tests/FOLDER/NAME_test.cpp becomes the test FOLDER.NAME, built by the targets test.FOLDER.NAME and test.FOLDER.

conjugate_require_catch()
find_package(Threads REQUIRED)

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_settings INTERFACE CONJUGATE_REFERENCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/reference")
target_link_libraries(test_settings INTERFACE conjugate::conjugate catch_with_main Threads::Threads)

# Other people's headers only, so that a change to the library rebuilds just the tests that include it.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(precompiled PRIVATE test_settings)
target_precompile_headers(precompiled PRIVATE
    support/catch.hpp
    <boost/math/quadrature/gauss_kronrod.hpp>
    <boost/math/quadrature/tanh_sinh.hpp>
    <boost/math/special_functions/gamma.hpp>
    <fstream>
    <random>
    <ranges>
    <span>)

# add_catch_test(FOLDER NAME SOURCE...)
function(add_catch_test folder name)
    set(target test.${folder}.${name})
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE test_settings)
    target_precompile_headers(${target} REUSE_FROM precompiled)
    add_test(NAME ${folder}.${name} COMMAND ${target})
    if(NOT TARGET test.${folder})
        add_custom_target(test.${folder})
    endif()
    add_dependencies(test.${folder} ${target})
endfunction()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "^examples/")
foreach(source ${sources})
    string(REGEX MATCH "(.+)/(.+)_test.cpp" match ${source})
    add_catch_test(${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${source})
endforeach()
