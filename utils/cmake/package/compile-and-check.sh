#!/bin/sh
# The compiler launcher of embedded_align_check(). It runs the compile, through
# the SKIP words of the project's own launcher, and then checks the same file.
#
#   compile-and-check.sh EMBEDDED_ALIGN TRUE|FALSE SKIP [LAUNCHER...] COMPILER...
embedded_align=$1 fail_on_findings=$2 skip=$3
shift 3
"$@" || exit
shift "$skip"

# CMake puts the source file last.
for source; do :; done
report=$("$embedded_align" check "$source" -- "$@" 2>&1) && exit
status=$?
printf '%s\n' "$report" >&2
[ "$status" = 1 ] && [ "$fail_on_findings" = FALSE ] && exit
exit "$status"
