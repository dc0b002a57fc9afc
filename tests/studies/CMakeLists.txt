# The programs behind the manual's figures.

foreach(study accuracy cliffs coverage heterogeneity holdout scores shrinkage verdicts)
    add_executable(study.${study} ${study}.cpp)
    target_include_directories(study.${study} PRIVATE ..)
    target_compile_definitions(study.${study} PRIVATE CONJUGATE_REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
    target_link_libraries(study.${study} PRIVATE conjugate::conjugate)
endforeach()

target_include_directories(study.scores PRIVATE ${PROJECT_SOURCE_DIR}/examples)

foreach(study coverage heterogeneity holdout)
    target_compile_definitions(study.${study} PRIVATE CONJUGATE_CENSUS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/censuses")
endforeach()
