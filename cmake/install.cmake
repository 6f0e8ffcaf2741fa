# What cmake --install, CPack and pip put in place.
include(GNUInstallDirs)

add_custom_command(
  OUTPUT yarnsim.1
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/write-man-page $<TARGET_FILE:yarnsim> yarnsim.1
  DEPENDS yarnsim packaging/write-man-page)
add_custom_target(man_page ALL DEPENDS yarnsim.1)

# A wheel's data folder is unpacked onto the prefix of the Python environment.
if(SKBUILD)
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(share ${SKBUILD_DATA_DIR}/share)
else()
  set(bin ${CMAKE_INSTALL_BINDIR})
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
endif()

install(TARGETS yarnsim DESTINATION ${bin})
install(FILES ${PROJECT_BINARY_DIR}/yarnsim.1 DESTINATION ${share}/man/man1)
install(FILES packaging/yarnsim.bash DESTINATION ${share}/bash-completion/completions RENAME yarnsim)
install(FILES LICENSE NOTICE THIRD-PARTY-NOTICES.md DESTINATION ${share}/doc/yarnsim)
install(FILES README.md DESTINATION ${share}/doc/yarnsim OPTIONAL)
install(DIRECTORY docs DESTINATION ${share}/doc/yarnsim)
install(DIRECTORY scenarios/examples DESTINATION ${share}/doc/yarnsim/scenarios)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The yarnsim authors")
set(CPACK_PACKAGE_FILE_NAME yarnsim-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It replays a workload with the decisions that Hadoop would make, and says why each job waited.")
include(CPack)
