# Each programs/data/NAME.csv becomes the string example::data::NAME in "data/NAME.hpp", so the programs run from any folder.
foreach(name barro_colorado rat_litters titanic)
    file(READ programs/data/${name}.csv text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS programs/data/${name}.csv)
    file(CONFIGURE OUTPUT generated/data/${name}.hpp CONTENT [[
#pragma once
namespace example::data {
inline constexpr const char* @name@ = R"csv(@text@)csv";
}
]] @ONLY)
endforeach()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(example_support STATIC ${support_sources})
target_include_directories(example_support PUBLIC . programs ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(example_support PUBLIC conjugate::conjugate)
# The sources hold UTF-8 text, which MSVC would read in the system's code page.
target_compile_options(example_support PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
set_target_properties(example_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp programs/*.cpp)
list(FILTER sources EXCLUDE REGEX "/shards.cpp$")
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE example_support)
endforeach()

set(MPI_CXX_SKIP_MPICXX ON) # The C interface is enough.
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
    add_executable(shards shards.cpp)
    target_link_libraries(shards PRIVATE example_support MPI::MPI_CXX)
endif()
