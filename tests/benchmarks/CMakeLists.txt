# GSL and libRmath are GPL. They are optional, and linked to this program alone.

find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

add_executable(benchmarks harness.cpp truth.cpp densities.cpp discovery.cpp draws.cpp evidence.cpp inference.cpp online.cpp scaling.cpp tails.cpp)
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
