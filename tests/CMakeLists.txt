# Each tests/FOLDER/NAME_test.cpp becomes the test FOLDER.NAME, built by the targets test.FOLDER.NAME and test.FOLDER.

conjugate_require_catch()
find_package(Threads REQUIRED)
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)

add_library(test_settings INTERFACE)
set(CONJUGATE_TEST_OVERLAY "" CACHE PATH "A folder of headers that the tests take in place of the library's")
target_include_directories(test_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${CONJUGATE_TEST_OVERLAY})
target_compile_definitions(test_settings INTERFACE CONJUGATE_REFERENCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/reference")
target_link_libraries(test_settings INTERFACE conjugate::conjugate catch_with_main Threads::Threads)

# Parsing these would take a third of each test's time to compile.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(precompiled PRIVATE test_settings)
target_precompile_headers(precompiled PRIVATE
    support/catch.hpp
    <boost/math/quadrature/tanh_sinh.hpp>
    <boost/math/special_functions/gamma.hpp>
    <conjugate/conjugate.hpp>
    <fstream>
    <random>)

function(add_to_folder folder name)
    if(NOT TARGET test.${folder})
        add_custom_target(test.${folder})
    endif()
    add_dependencies(test.${folder} test.${folder}.${name})
endfunction()

# add_catch_test(FOLDER NAME SOURCE...)
function(add_catch_test folder name)
    set(target test.${folder}.${name})
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE test_settings)
    target_precompile_headers(${target} REUSE_FROM precompiled)
    add_test(NAME ${folder}.${name} COMMAND ${target})
    add_to_folder(${folder} ${name})
endfunction()

# add_python_test(FOLDER NAME SCRIPT ARGUMENT...)
function(add_python_test folder name script)
    add_custom_target(test.${folder}.${name})
    add_test(NAME ${folder}.${name} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    add_to_folder(${folder} ${name})
endfunction()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "^examples/")
foreach(source ${sources})
    string(REGEX MATCH "(.+)/(.+)_test.cpp" match ${source})
    add_catch_test(${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${source})
endforeach()

if(CONJUGATE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()

if(Python3_FOUND)
    add_subdirectory(docs)
    add_python_test(structure examples structure/examples.py)
    add_python_test(structure include_order structure/include_order.py)
    add_python_test(structure public_headers structure/public_headers.py)
    if(NOT MSVC)
        separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS}")
        add_python_test(structure mistakes structure/mistakes.py
            "$<JOIN:$<TARGET_PROPERTY:precompiled,INCLUDE_DIRECTORIES>,|>" ${CMAKE_CXX_COMPILER} ${flags})
    endif()
else()
    message(WARNING "Python 3.9 was not found, so the manual, the examples' output and the include order go untested.")
endif()
