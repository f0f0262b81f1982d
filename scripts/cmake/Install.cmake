# What `cmake --install` and `cpack` put in place.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The manual page and the completions are made from the program's own --help.
set(made hdrcheck.1 hdrcheck.bash _hdrcheck)
add_custom_command(OUTPUT ${made}
                   COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:hdrcheck>" -DVERSION=${PROJECT_VERSION}
                           -P "${CMAKE_CURRENT_LIST_DIR}/Describe.cmake"
                   DEPENDS hdrcheck "${CMAKE_CURRENT_LIST_DIR}/Describe.cmake" VERBATIM)
add_custom_target(descriptions ALL DEPENDS ${made})

set(package "${CMAKE_INSTALL_DATADIR}/cmake/hdrcheck")
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/hdrcheckConfig.cmake.in" package/hdrcheckConfig.cmake
                              INSTALL_DESTINATION "${package}" PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(package/hdrcheckConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS hdrcheck)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package}")
install(FILES "${PROJECT_BINARY_DIR}/hdrcheck.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_BINARY_DIR}/hdrcheck.bash" RENAME hdrcheck
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${PROJECT_BINARY_DIR}/_hdrcheck" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES reports/report.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/hdrcheck")
install(DIRECTORY reports/recipes DESTINATION "${CMAKE_INSTALL_DATADIR}/hdrcheck")
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hdrcheck project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# clang brings the built-in headers, and is what a `reproduce` command runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LIBCLANG_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
