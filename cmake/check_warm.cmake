# cmake -DLIST=FILE -DHOOK=FILE -P check_warm.cmake: fails if the file names a function that the
# hook lacks. The linker would pass over that name, and its successor would cost each call a page fault.
execute_process(COMMAND nm --defined-only --format=just-symbols ${HOOK} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" symbols "${symbols}")
file(STRINGS ${LIST} stale)
list(REMOVE_ITEM stale ${symbols})
if(stale)
  list(JOIN stale "\n  " stale)
  message(FATAL_ERROR "${LIST} names functions that are gone. Run `make warm-functions`.\n  ${stale}")
endif()
