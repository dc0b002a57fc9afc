include("${CMAKE_CURRENT_LIST_DIR}/find-boost-math.cmake")
conjugate_find_boost_math()

if(TARGET conjugate::boost_math)
    include("${CMAKE_CURRENT_LIST_DIR}/conjugate-targets.cmake")
else()
    set(conjugate_FOUND FALSE)
    set(conjugate_NOT_FOUND_MESSAGE "${conjugate_boost_problem}")
endif()
