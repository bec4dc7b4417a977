# For macOS 13 on Apple silicon. It builds, but has never been run.
set(zig_target aarch64-macos.13.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
