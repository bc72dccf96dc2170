# Run by cpack on the staged files, for what only one kind of package needs.

function(follow_debian_policy usr)
  file(RENAME ${usr}/share/doc/includelens/LICENSE ${usr}/share/doc/includelens/copyright)
  file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${usr}/share/man/man1/includelens.1 COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(copy_licence_of library folder)
  execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${folder}/${package} COPYONLY)
  else()
    message(WARNING "The tarball holds ${library}, whose licence was not found")
  endif()
endfunction()

# A tarball can declare no dependencies, so it carries all but the C and C++ runtimes, on the program's run path.
function(bundle_libraries prefix)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/includelens RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
  foreach(library ${libraries})
    get_filename_component(name ${library} NAME)
    file(REAL_PATH ${library} real)
    configure_file(${real} ${prefix}/lib/includelens/${name} COPYONLY)
    copy_licence_of(${real} ${prefix}/share/doc/includelens/library-licences)
  endforeach()
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
  follow_debian_policy(${CPACK_TEMPORARY_DIRECTORY}/usr)
else()
  bundle_libraries(${CPACK_TEMPORARY_DIRECTORY})
endif()
