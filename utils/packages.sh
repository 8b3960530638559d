# shellcheck shell=bash
# Knows which Debian packages each job needs, and installs those that the machine
# lacks. Sourced by the other scripts.

supported_llvm=(22 21 20 19)

# The packages that building and packaging against LLVM $1 needs.
build_packages() {
  echo cmake ninja-build make g++ dpkg-dev file libgtest-dev libpugixml-dev \
    zlib1g-dev "clang-$1" "libclang-$1-dev" "libclang-common-$1-dev" \
    "libclang-cpp$1-dev" "llvm-$1-dev" "llvm-$1-tools"
}

# The oracles of the tests, and the tools of the builds that they imitate.
test_packages() {
  echo "clang-tidy-$1" "clang-tools-$1" "lld-$1" "libclang-rt-$1-dev" \
    python3 python3-psutil python3-yaml ccache git patch pre-commit \
    gcc-arm-none-eabi gcc-riscv64-unknown-elf \
    libnewlib-arm-none-eabi libnewlib-dev libstdc++-arm-none-eabi-dev \
    gcc-avr avr-libc gcc-12-aarch64-linux-gnu gcc-xtensa-lx106 \
    qemu-system-arm csmith
}

is_debian() { command -v dpkg-query >/dev/null; }

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# A source that has nothing to do with us may be unreachable.
update_package_lists() { as_root apt-get update -qq >&2 || true; }

# Prints the newest supported LLVM that is installed or can be.
newest_llvm() {
  local llvm
  if is_debian && ! is_installed "llvm-${supported_llvm[0]}-dev"; then
    update_package_lists
  fi
  for llvm in "${supported_llvm[@]}"; do
    if command -v "llvm-config-$llvm" >/dev/null ||
      [[ $(llvm-config --version 2>/dev/null) == "$llvm".* ]] ||
      [[ $(apt-cache show "llvm-$llvm-dev" 2>/dev/null) ]]; then
      echo "$llvm"
      return
    fi
  done
  echo "This system offers none of these versions of LLVM: ${supported_llvm[*]}" >&2
  return 1
}

install_missing() {
  if ! is_debian; then
    echo "This is not a Debian system, so nothing is installed. Needed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
