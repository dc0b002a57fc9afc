# Compiles and runs the code in the README and the manual. snippets.py describes the convention.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} snippets.py)
execute_process(
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py write ${CMAKE_CURRENT_BINARY_DIR} ${pages}
    OUTPUT_VARIABLE programs
    COMMAND_ERROR_IS_FATAL ANY)

add_python_test(docs snippets snippets.py check ${CMAKE_CURRENT_BINARY_DIR} ${pages})
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "|" emulator)
set_tests_properties(docs.snippets PROPERTIES ENVIRONMENT "EMULATOR=${emulator};SUFFIX=${CMAKE_EXECUTABLE_SUFFIX}")

foreach(program ${programs})
    add_executable(docs.${program} ${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp)
    target_link_libraries(docs.${program} PRIVATE conjugate::conjugate)
    # A snippet may name a result only to show it. -Og halves the time to compile, and tries a debugger's build.
    target_compile_options(docs.${program} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused;-Og>")
    add_dependencies(test.docs.snippets docs.${program})
endforeach()
