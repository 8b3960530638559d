#!/bin/sh
# Prints the code block that follows the line of the page $1 that ends in `$2`:
awk -v caption="\`$2\`:" '
  inside && /^```/ { exit }
  inside { print }
  found && /^```/ { inside = 1 }
  index($0, caption) { found = 1 }' "$1"
