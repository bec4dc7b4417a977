# Static, for any x86-64 processor. simdjson takes to AVX2 at run time where there is that.
set(zig_target x86_64-linux-musl)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
