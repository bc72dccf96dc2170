# Run by cpack on the staged files, for what only one kind of package needs.

function(follow_debian_policy usr)
  file(RENAME ${usr}/share/doc/includelens/LICENSE ${usr}/share/doc/includelens/copyright)
  file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${usr}/share/man/man1/includelens.1 COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(run)
  execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(prefix ${CPACK_TEMPORARY_DIRECTORY})
set(licences ${prefix}/share/doc/includelens/library-licences)
if(CPACK_GENERATOR STREQUAL "DEB")
  follow_debian_policy(${prefix}/usr)
elseif(CPACK_GENERATOR STREQUAL "ZIP")
  run(${CMAKE_CURRENT_LIST_DIR}/copy-licences windows ${licences})
else()
  run(${CMAKE_COMMAND} --build ${CPACK_INCLUDELENS_BUILD} --target includelens_static)
  run(strip -o ${prefix}/bin/includelens ${CPACK_INCLUDELENS_BUILD}/static/includelens)
  run(${CMAKE_CURRENT_LIST_DIR}/copy-licences linux ${licences})
endif()
