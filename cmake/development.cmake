# Settings for the project's own programs. None of them reaches a project that uses the library.

option(BUILD_TESTING "Build the tests" ON)
enable_testing()

set(CMAKE_CXX_STANDARD 20 CACHE STRING "The standard that the project's own programs are built as")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic)
    # The library promises its speed at plain -O2, so that is what is built unless something else is asked for.
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
        add_compile_options(-O2)
    endif()
endif()
