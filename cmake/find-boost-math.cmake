# Defines the target conjugate::boost_math, or says in conjugate_boost_problem why it cannot.
# Both the build and the installed package use this file.
#
# It tries an existing target, then Boost's own config, then the bare headers: some distributions ship no config, and
# CMake 4 has no FindBoost.
function(conjugate_find_boost_math)
    if(TARGET conjugate::boost_math)
        return()
    endif()

    if(NOT TARGET Boost::math AND NOT TARGET Boost::headers AND NOT CONJUGATE_BOOST_INCLUDE_DIR)
        find_package(Boost 1.74 CONFIG QUIET)
    endif()

    # Where Boost is itself a CMake subproject, each of its libraries has its own include path.
    foreach(target Boost::math Boost::headers)
        if(TARGET ${target} AND NOT CONJUGATE_BOOST_INCLUDE_DIR)
            add_library(conjugate::boost_math INTERFACE IMPORTED)
            target_link_libraries(conjugate::boost_math INTERFACE ${target})
            return()
        endif()
    endforeach()

    find_path(CONJUGATE_BOOST_INCLUDE_DIR boost/math/special_functions/gamma.hpp
        HINTS ${Boost_ROOT} ${BOOST_ROOT} ENV BOOST_ROOT
        PATH_SUFFIXES include
        DOC "The folder that holds boost/")
    set(advice "Install Boost 1.74 or later, or set CONJUGATE_BOOST_INCLUDE_DIR to the folder that holds boost/.")
    if(NOT EXISTS "${CONJUGATE_BOOST_INCLUDE_DIR}/boost/math/special_functions/gamma.hpp")
        set(conjugate_boost_problem "Boost.Math was not found. ${advice}" PARENT_SCOPE)
        return()
    endif()

    # Boost.Math by itself has no version.hpp, and is newer than 1.74.
    if(EXISTS "${CONJUGATE_BOOST_INCLUDE_DIR}/boost/version.hpp")
        file(STRINGS "${CONJUGATE_BOOST_INCLUDE_DIR}/boost/version.hpp" version REGEX "^#define BOOST_VERSION ")
        string(REGEX MATCH "[0-9]+" version "${version}")
        if(version LESS 107400)
            set(conjugate_boost_problem "The Boost in ${CONJUGATE_BOOST_INCLUDE_DIR} is too old. ${advice}" PARENT_SCOPE)
            return()
        endif()
    endif()

    add_library(conjugate::boost_math INTERFACE IMPORTED)
    target_include_directories(conjugate::boost_math INTERFACE "${CONJUGATE_BOOST_INCLUDE_DIR}")
endfunction()
