# Static musl and libc++ through zig, for the baseline processor of this machine's architecture.
# HOOKGATE_ZIG names the zig executable when it is not on PATH.
find_program(HOOKGATE_ZIG zig REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES HOOKGATE_ZIG)

set(zig_target -target ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-musl)
set(CMAKE_C_COMPILER ${HOOKGATE_ZIG} cc ${zig_target})
set(CMAKE_CXX_COMPILER ${HOOKGATE_ZIG} c++ ${zig_target})

# zig builds libc++ anew, for minutes, for each set of flags that it links with. CMake's probes
# must therefore not link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(HOOKGATE_MUSL ON)
