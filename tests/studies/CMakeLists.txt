# The programs behind the manual's figures.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM study)
    add_executable(study.${study} ${source})
    target_compile_definitions(study.${study} PRIVATE CONJUGATE_CENSUS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/censuses")
    target_include_directories(study.${study} PRIVATE ..)
    target_compile_definitions(study.${study} PRIVATE CONJUGATE_REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
    target_link_libraries(study.${study} PRIVATE conjugate::conjugate)
endforeach()
