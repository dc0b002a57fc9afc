# CPack runs this on the staged files. Debian wants the licence under the package's name, as "copyright".

if(CPACK_GENERATOR STREQUAL "DEB")
    set(doc ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share/doc)
    file(RENAME ${doc}/conjugate ${doc}/${CPACK_DEBIAN_PACKAGE_NAME})
    file(RENAME ${doc}/${CPACK_DEBIAN_PACKAGE_NAME}/LICENSE ${doc}/${CPACK_DEBIAN_PACKAGE_NAME}/copyright)
endif()
