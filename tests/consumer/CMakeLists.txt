# A user's project. It takes the library from SOURCE_FOLDER, from GIT_URL, or else from an installation.

cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
include(CTest) # Turns BUILD_TESTING on, which must not bring in the library's tests.

if(SOURCE_FOLDER)
    add_subdirectory(${SOURCE_FOLDER} conjugate)
    set(subproject ${SOURCE_FOLDER})
elseif(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(conjugate GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(conjugate)
    set(subproject ${conjugate_SOURCE_DIR})
else()
    foreach(released 0.1 0.2 0.3 0.4)
        find_package(conjugate ${released} REQUIRED)
    endforeach()
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE conjugate::conjugate)

function(expect scope owner property expected)
    get_property(found ${scope} ${owner} PROPERTY ${property})
    if(NOT "${found}" STREQUAL "${expected}")
        message(FATAL_ERROR "${property} of ${owner} is '${found}', not '${expected}'")
    endif()
endfunction()

foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
    expect(TARGET conjugate::conjugate INTERFACE_${property} "")
    expect(TARGET consumer ${property} "")
endforeach()

if(subproject)
    expect(DIRECTORY ${subproject} BUILDSYSTEM_TARGETS conjugate)
    expect(DIRECTORY ${subproject} SUBDIRECTORIES "")
    expect(DIRECTORY ${subproject} TESTS "")
endif()
