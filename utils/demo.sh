#!/usr/bin/env bash
# Installs what is missing, builds the command, and audits the example firmware.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=utils/setup.sh
source utils/setup.sh

read_options "$@"
build_targets embedded-align

PATH=$(realpath "$build/bin"):$PATH
cd docs/example

# Status 1 says that there are findings, which is the point here.
show() {
  printf '\n$ %s\n' "$*"
  "$@" || (($? == 1))
}

flags=(--target=thumbv6m-none-eabi -mcpu=cortex-m0 -Os -ffreestanding)
show embedded-align check ./*.c -- "${flags[@]}"
show embedded-align check -p hardfault
show embedded-align size ./*.c -- "${flags[@]}"
show embedded-align layout log.c -- "${flags[@]}"
