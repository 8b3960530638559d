#!/usr/bin/env bash
# Installs what is missing, builds, and runs the lit and unit tests. Arguments go
# to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=utils/packages.sh
source utils/packages.sh

llvm=22
read -ra packages <<<"$(build_packages "$llvm") $(test_packages "$llvm")"
install_missing "${packages[@]}"
utils/build.sh "$@"

status=0
results=build/test/results.json
rm -f "$results"
"/usr/lib/llvm-$llvm/bin/lit" -sv --no-progress-bar -o "$results" build/test build/test/unit ||
  status=$?
python3 test/driver/summary.py "$results"
exit "$status"
