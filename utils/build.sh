#!/usr/bin/env bash
# Installs what is missing, and builds into build/. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=utils/packages.sh
source utils/packages.sh

llvm=22
read -ra packages <<<"$(build_packages "$llvm")"
install_missing "${packages[@]}"

# A folder that is already configured keeps its generator and its compiler.
fresh=()
[[ -f build/CMakeCache.txt ]] ||
  fresh=(-G Ninja "-DCMAKE_C_COMPILER=clang-$llvm" "-DCMAKE_CXX_COMPILER=clang++-$llvm")
cmake -B build "${fresh[@]}" --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
