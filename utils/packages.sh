# shellcheck shell=bash
# Installs the Debian packages that a job needs and the machine lacks. Sourced
# by the other scripts.

# The packages that building against LLVM $1 needs.
build_packages() {
  echo cmake ninja-build g++ libgtest-dev libpugixml-dev libzstd-dev zlib1g-dev \
    "clang-$1" "clang-tidy-$1" "clang-tools-$1" "clangd-$1" "libclang-$1-dev" \
    "libclang-common-$1-dev" "libclang-cpp$1-dev" "lld-$1" "llvm-$1-dev"
}

# The compilers and the emulator that the tests take as oracles, and their drivers.
test_packages() {
  echo "llvm-$1-tools" python3 python3-yaml make git gcc-arm-none-eabi \
    gcc-riscv64-unknown-elf libnewlib-arm-none-eabi libnewlib-dev \
    libstdc++-arm-none-eabi-dev qemu-system-arm
}

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system, so nothing is installed. Needed: $*" >&2
    return
  fi
  local package missing=() root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || root=(sudo)
  # A source that has nothing to do with us may be unreachable.
  "${root[@]}" apt-get update -qq || true
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
