#!/usr/bin/env bash
# Installs what is missing, builds, and runs the lit and unit tests. --help lists
# the options.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=utils/setup.sh
source utils/setup.sh

read_options "$@"
read -ra packages <<<"$(build_packages "$llvm") $(test_packages "$llvm")"
install_missing "${packages[@]}"
cmake_arguments+=(-DBUILD_TESTING=ON)
build_targets all

status=0
results=$build/test/results.json
rm -f "$results"
# Another Python may be first on the PATH, without the packages installed above.
python=python3
is_debian && python=/usr/bin/python3
"$python" "$build/test/lit" -sv --no-progress-bar -o "$results" "$build/test" \
  "$build/test/unit" || status=$?
"$python" test/driver/summary.py "$results"
exit "$status"
