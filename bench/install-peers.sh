#!/bin/sh
# install-peers.sh DIR: install the hooks that `make bench` compares with. Needs npm and micromamba.
set -eu

mkdir -p -- "$1"
cd -- "$1"
npm install --silent --no-save --no-package-lock --ignore-scripts --prefix . \
    @oneharness/cli-linux-x64@0.16.2 cc-safety-net@2.4.5

# oneharness needs a newer glibc than Debian 12 has.
micromamba create -q -y -p "$PWD/glibc" --override-channels -c conda-forge sysroot_linux-64=2.39 patchelf
libraries=$PWD/glibc/x86_64-conda-linux-gnu/sysroot/lib64
cp "$(find node_modules/@oneharness -type f -name oneharness)" oneharness
chmod +x oneharness
glibc/bin/patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" \
    --set-rpath "$libraries:$PWD/glibc/lib" oneharness
