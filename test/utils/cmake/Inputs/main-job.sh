#!/bin/sh
# Uses each part of the installation in $1 on a copy of its example firmware. The
# other arguments are the command that plays an editor.
set -eu
prefix=$1
shift
cp -r "$prefix/share/doc/embedded-align/example" example
cd example
flags="--target=thumbv6m-none-eabi -mcpu=cortex-m0 -Os -ffreestanding"

step() {
  echo "== $1"
  shift
  status=0
  "$@" 2>&1 || status=$?
  echo "status $status"
}

# shellcheck disable=SC2086 # The flags are separate words.
{
  step check "$prefix/bin/embedded-align" check uart.c -- $flags
  step gcc "$prefix/bin/embedded-align" check uart.c -- \
    "$(command -v arm-none-eabi-gcc)" -mcpu=cortex-m0 -mthumb -ffreestanding
  step size "$prefix/bin/embedded-align" size uart.c -- $flags
  step tidy "$prefix/libexec/embedded-align/clang-tidy" uart.c
  step clangd "$@" open=uart.c -- "$prefix/libexec/embedded-align/clangd"
  step module clang-tidy -load="$prefix/lib/libEmbeddedAlignTidy.so" uart.c
  step plugin clang $flags -c uart.c -fplugin="$prefix/lib/libEmbeddedAlignPlugin.so"
  step pass clang $flags -c uart.c -Rpass-analysis=embedded-align \
    -fpass-plugin="$prefix/lib/libEmbeddedAlignPass.so"
}
