# GSL and libRmath are GPL. They are optional, and linked to this program alone.

find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_include_directories(benchmarks PRIVATE ..)
target_link_libraries(benchmarks PRIVATE conjugate::conjugate benchmark::benchmark Threads::Threads)

find_package(GSL QUIET)
if(GSL_FOUND)
    target_link_libraries(benchmarks PRIVATE GSL::gsl)
    target_compile_definitions(benchmarks PRIVATE WITH_GSL)
endif()

find_library(RMATH_LIBRARY Rmath)
if(RMATH_LIBRARY)
    target_link_libraries(benchmarks PRIVATE ${RMATH_LIBRARY})
    target_compile_definitions(benchmarks PRIVATE WITH_RMATH)
endif()
