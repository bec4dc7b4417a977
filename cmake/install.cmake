# What `cmake --install` and the packages hold, besides the executables.
set(share ${PROJECT_BINARY_DIR}/share)

# generated(PATH ARGUMENT...): the file under share/ that `hookgate ARGUMENT...` prints.
function(generated path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${share}/${folder})
  add_custom_command(
    OUTPUT ${share}/${path}
    COMMAND ${generator} ${ARGN} > ${share}/${path}
    DEPENDS ${generator})
  target_sources(manual PRIVATE ${share}/${path})
  install(FILES ${share}/${path} DESTINATION share/${folder})
endfunction()

set(generator ${HOOKGATE_BIN}/hookgate)
if(HOOKGATE_NATIVE)
  set(generator ${HOOKGATE_NATIVE})
endif()
add_custom_target(manual ALL)
foreach(program gate mock hookgate)
  generated(man/man1/${program}.1 manual ${program})
endforeach()
generated(bash-completion/completions/hookgate completions bash)
generated(zsh/site-functions/_hookgate completions zsh)
generated(fish/vendor_completions.d/hookgate.fish completions fish)

# notice(NAME FILE): adds the licence of something that the executables hold.
set(notices "hookgate's executables hold the following software, under these licences.\n")
macro(notice name file)
  file(READ ${file} licence)
  string(APPEND notices "\n======== ${name} ========\n\n${licence}")
endmacro()

notice(simdjson ${HOOKGATE_SOURCES}/simdjson/LICENSE)
notice(RE2 ${HOOKGATE_SOURCES}/re2/LICENSE)
notice(libmd ${HOOKGATE_SOURCES}/libmd/COPYING)
notice(xxHash ${HOOKGATE_SOURCES}/xxhash/LICENSE)
notice(mimalloc ${HOOKGATE_SOURCES}/mimalloc/LICENSE)
notice(CLI11 ${HOOKGATE_SOURCES}/cli11/LICENSE)
notice(nlohmann/json ${HOOKGATE_SOURCES}/json/LICENSE.MIT)
notice(cpp-httplib ${HOOKGATE_SOURCES}/httplib/LICENSE)
notice(jsoncons ${HOOKGATE_SOURCES}/jsoncons/LICENSE)
notice(Abseil ${HOOKGATE_SOURCES}/abseil/LICENSE)
notice(toml++ ${HOOKGATE_SOURCES}/tomlplusplus/LICENSE)
notice(libyaml ${HOOKGATE_SOURCES}/libyaml/License)
notice(dtl ${HOOKGATE_SOURCES}/dtl/LICENSE)
if(HOOKGATE_TARGET)
  # It gives the folder from where it is run.
  execute_process(COMMAND ${HOOKGATE_ZIG} env WORKING_DIRECTORY / OUTPUT_VARIABLE zig_environment)
  string(REGEX MATCH "lib_dir[^\"]*\"/?([^\"]+)" found "${zig_environment}")
  set(zig_libraries /${CMAKE_MATCH_1})
  notice("LLVM's libc++" ${zig_libraries}/libcxx/LICENSE.TXT)
  notice("LLVM's libc++abi" ${zig_libraries}/libcxxabi/LICENSE.TXT)
  notice("LLVM's libunwind" ${zig_libraries}/libunwind/LICENSE.TXT)
  if(HOOKGATE_MUSL)
    notice(musl ${zig_libraries}/libc/musl/COPYRIGHT)
  endif()
  string(APPEND notices "\n======== Zig's compiler runtime ========\n\n"
         "Copyright (c) Zig contributors, under the MIT licence, whose terms stand above under nlohmann/json.\n")
else()
  string(APPEND notices "\nThis build also holds the C and C++ libraries of the machine that made it.\n")
endif()
file(WRITE ${share}/THIRD_PARTY_NOTICES "${notices}")

install(FILES docs/rules.schema.json docs/config.schema.json docs/front-matter.schema.json DESTINATION share/hookgate)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md ${share}/THIRD_PARTY_NOTICES DESTINATION share/doc/hookgate)
install(DIRECTORY docs DESTINATION share/doc/hookgate PATTERN __pycache__ EXCLUDE)
