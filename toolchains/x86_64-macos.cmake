# For macOS 13 on Intel. It builds, but has never been run.
set(zig_target x86_64-macos.13.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
