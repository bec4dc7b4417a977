#!/bin/sh
# configure-release.sh [TARGET]: configure build/release for this machine, or build/TARGET with
# toolchains/TARGET.cmake. zig comes from PATH, or else from conda-forge. With neither, this
# machine's build uses the host compiler and its static libc.
set -eu

cd -- "$(dirname -- "$0")/.."
zig=$(command -v zig || true)
if [ -z "$zig" ] && [ ! -x build/zig/bin/zig ] && command -v micromamba >/dev/null; then
    echo "Installing zig from conda-forge into build/zig"
    micromamba create -q -y -p "$PWD/build/zig" --override-channels -c conda-forge zig=0.15.2
fi
if [ -z "$zig" ] && [ -x build/zig/bin/zig ]; then
    zig=$PWD/build/zig/bin/zig
fi

if [ -z "$zig" ] && [ $# = 0 ]; then
    exec cmake --preset release
elif [ -z "$zig" ]; then
    echo "To build for $1, put zig 0.15 or micromamba on PATH." >&2
    exit 1
fi
echo "Building with zig. Its first link for a target also builds libc++, which takes about two minutes."
toolchain=toolchains/${1:-$(uname -m)-linux}.cmake
[ $# = 0 ] || set -- -B "build/$1" -DHOOKGATE_BIN="$PWD/build/$1/bin" -DHOOKGATE_NATIVE="$PWD/build/bin/hookgate"
cmake --preset release --toolchain "$PWD/$toolchain" -DHOOKGATE_ZIG="$zig" "$@"
