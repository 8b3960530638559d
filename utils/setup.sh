# shellcheck shell=bash
# What build.sh, test.sh and demo.sh share: their command line, and the build.
# Sourced by them, in the top folder.

# shellcheck source=utils/packages.sh
source utils/packages.sh

usage() {
  cat <<END
usage: $0 [--llvm=VERSION] [--build-dir=FOLDER] [CMAKE_ARGUMENT...]

  --llvm=VERSION      One of ${supported_llvm[*]}. The default is the version that the
                      build folder has, or else the newest that the system offers.
  --build-dir=FOLDER  Where to build, from the top of the checkout. Default: build
END
}

configured_llvm() {
  sed -n 's/^EMBEDDED_ALIGN_LLVM_VERSION:STRING=//p' "$build/CMakeCache.txt" \
    2>/dev/null || true
}

# Sets llvm, build and cmake_arguments.
read_options() {
  llvm='' build=build cmake_arguments=()
  local word
  for word in "$@"; do
    case $word in
    --llvm=?* | -DEMBEDDED_ALIGN_LLVM_VERSION=?*) llvm=${word#*=} ;;
    --build-dir=?*) build=${word#*=} ;;
    -h | --help) usage && exit 0 ;;
    --llvm* | --build-dir*) usage >&2 && exit 2 ;;
    *) cmake_arguments+=("$word") ;;
    esac
  done
  [[ $llvm ]] || llvm=$(configured_llvm)
  [[ $llvm ]] || llvm=$(newest_llvm)
  if [[ " ${supported_llvm[*]} " != *" $llvm "* ]]; then
    echo "LLVM $llvm is not supported. These are: ${supported_llvm[*]}" >&2
    exit 2
  fi
}

# Installs what the build needs, and builds the given targets.
build_targets() {
  local packages fresh=()
  read -ra packages <<<"$(build_packages "$llvm")"
  install_missing "${packages[@]}"

  # A folder that is set up for this LLVM keeps its generator and its compiler.
  if [[ $(configured_llvm) != "$llvm" ]]; then
    fresh=(--fresh -G Ninja "-DEMBEDDED_ALIGN_LLVM_VERSION=$llvm")
    # Clang builds this tree faster than GCC does.
    if [[ -z ${CXX-} ]] && command -v "clang++-$llvm" >/dev/null; then
      fresh+=("-DCMAKE_C_COMPILER=clang-$llvm" "-DCMAKE_CXX_COMPILER=clang++-$llvm")
    fi
  fi
  cmake -B "$build" "${fresh[@]}" --log-level=WARNING "${cmake_arguments[@]}"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "$@"
}
