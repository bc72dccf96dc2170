# What `cmake --install` installs, and the .deb, tarball and zip that `cpack` makes of it.

include(GNUInstallDirs)

install(TARGETS includelens)
install(FILES README.md CONTRIBUTING.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

# Neovim loads this folder by itself when the prefix is ~/.local, /usr or /usr/local.
install(DIRECTORY editors/neovim/doc editors/neovim/lsp editors/neovim/lua editors/neovim/plugin
  DESTINATION ${CMAKE_INSTALL_DATADIR}/nvim/site/pack/includelens/start/includelens)

# Installs what the program prints for the arguments after `destination`.
function(install_printed name destination)
  set(printed ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(TARGET includelens POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/printed
    COMMAND includelens ${ARGN} > ${printed}
    VERBATIM)
  install(FILES ${printed} DESTINATION ${destination})
endfunction()

if(UNIX AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  install_printed(includelens.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
  install_printed(includelens ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
  install_printed(_includelens ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
  install_printed(includelens.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
endif()

# The tarball and the VS Code extension carry a program that needs no library of the system's. It is linked from
# the same objects, and only on demand, since Debian's sources have to be fetched for it. A cross build is static anyway.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  set(CPACK_INCLUDELENS_BUILD ${PROJECT_BINARY_DIR})
  set(static_fmt ${PROJECT_BINARY_DIR}/static/libfmt.a)
  add_custom_command(OUTPUT ${static_fmt}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/static
    COMMAND sh -c [[cp "$("$0" native)/libfmt.a" "$1"]] ${CMAKE_CURRENT_LIST_DIR}/static-libraries ${static_fmt}
    VERBATIM)
  add_executable(includelens_static EXCLUDE_FROM_ALL server/main.cpp ${static_fmt} $<TARGET_OBJECTS:includelens_server>)
  add_dependencies(includelens_static includelens_server includelens_graph includelens_protocol)
  target_link_libraries(includelens_static PRIVATE -static $<TARGET_FILE:includelens_graph>
    $<TARGET_FILE:includelens_protocol> ${static_fmt} -lpugixml -lmd Threads::Threads)
  set_target_properties(includelens_static PROPERTIES OUTPUT_NAME includelens RUNTIME_OUTPUT_DIRECTORY static
    LINK_DEPENDS "$<TARGET_FILE:includelens_graph>;$<TARGET_FILE:includelens_protocol>")
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(CMAKE_CROSSCOMPILING)
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The includelens project")
set(CPACK_PACKAGE_DESCRIPTION
  "Reads a compile database, with no build, and answers in an editor, a shell or\na script. Holds the Neovim plugin.")
string(TOLOWER "includelens-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_package.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, graphviz, neovim (>= 0.11)")
include(CPack)
