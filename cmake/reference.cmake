# The target `reference`: every public name with its signature, as HTML. An undocumented name is an error.

find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
    add_custom_target(reference
        COMMAND ${CMAKE_COMMAND} -E echo "The reference needs Doxygen. Install it, and configure again."
        COMMAND ${CMAKE_COMMAND} -E false)
    return()
endif()

set(DOXYGEN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(DOXYGEN_HTML_OUTPUT reference)
set(DOXYGEN_EXCLUDE ${PROJECT_SOURCE_DIR}/include/conjugate/detail)
set(DOXYGEN_STRIP_FROM_PATH ${PROJECT_SOURCE_DIR}/include)
set(DOXYGEN_STRIP_FROM_INC_PATH ${PROJECT_SOURCE_DIR}/include)
set(DOXYGEN_ALIASES [["cost=@par Cost^^"]])
set(DOXYGEN_VERBATIM_VARS DOXYGEN_ALIASES)
set(DOXYGEN_MACRO_EXPANSION YES)
set(DOXYGEN_EXPAND_ONLY_PREDEF YES)
set(DOXYGEN_PREDEFINED CONJUGATE_ON_DEMAND=)
set(DOXYGEN_JAVADOC_AUTOBRIEF YES)
set(DOXYGEN_SORT_MEMBER_DOCS NO)
set(DOXYGEN_HAVE_DOT NO)
set(DOXYGEN_QUIET YES)
set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
set(DOXYGEN_WARN_IF_INCOMPLETE_DOC NO) # An argument that the formula names needs no line of its own.
doxygen_add_docs(reference ${PROJECT_SOURCE_DIR}/include/conjugate
    COMMENT "Writing ${PROJECT_BINARY_DIR}/reference/index.html")
