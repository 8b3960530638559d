#!/usr/bin/env bash
# Installs what is missing, and builds. --help lists the options.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=utils/setup.sh
source utils/setup.sh

read_options "$@"
build_targets all
