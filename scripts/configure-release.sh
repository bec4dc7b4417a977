#!/bin/sh
# Configure the release build in build/release: static musl through zig, taken from PATH or else
# from conda-forge. With neither, the host compiler and its static libc.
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

if [ -n "$zig" ]; then
    echo "Building with zig. Its first link also builds libc++, which takes about two minutes."
    cmake --preset release -DHOOKGATE_ZIG="$zig"
else
    cmake --preset release-host
fi
