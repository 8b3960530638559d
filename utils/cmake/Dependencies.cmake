# Finds LLVM, Clang and pugixml, and names the package of whatever is missing.

set(EMBEDDED_ALIGN_LLVM_VERSION 22 CACHE STRING "LLVM major version to use")
set(llvm ${EMBEDDED_ALIGN_LLVM_VERSION})

# Stops the configuration unless `found` names a true variable.
function(embedded_align_require found what package)
  if(NOT ${found})
    message(FATAL_ERROR "Cannot find ${what}. On Debian, install ${package}, "
                        "or run utils/build.sh, which installs what is missing.")
  endif()
endfunction()

# A distribution's unversioned LLVM is often much older, so the version is
# settled through llvm-config before any of LLVM's CMake files is read.
function(embedded_align_has_llvm_version result llvm_config)
  execute_process(COMMAND "${llvm_config}" --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^${llvm}\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(EMBEDDED_ALIGN_LLVM_CONFIG NAMES llvm-config-${llvm} llvm-config
             VALIDATOR embedded_align_has_llvm_version)
embedded_align_require(EMBEDDED_ALIGN_LLVM_CONFIG "llvm-config of LLVM ${llvm}"
                       llvm-${llvm}-dev)
execute_process(COMMAND "${EMBEDDED_ALIGN_LLVM_CONFIG}" --prefix
                OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)

find_package(LLVM CONFIG QUIET PATHS "${llvm_prefix}" NO_DEFAULT_PATH)
embedded_align_require(LLVM_FOUND "the CMake package of LLVM ${llvm}"
                       llvm-${llvm}-dev)

find_path(EMBEDDED_ALIGN_TIDY_HEADERS clang-tidy/ClangTidyCheck.h
          PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
embedded_align_require(EMBEDDED_ALIGN_TIDY_HEADERS "clang-tidy's headers"
                       libclang-${llvm}-dev)
find_library(EMBEDDED_ALIGN_CLANG_LIBRARY clang-cpp
             PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
embedded_align_require(EMBEDDED_ALIGN_CLANG_LIBRARY "libclang-cpp"
                       libclang-cpp${llvm}-dev)
find_package(Clang CONFIG QUIET PATHS "${llvm_prefix}" NO_DEFAULT_PATH)
embedded_align_require(Clang_FOUND "the CMake package of Clang ${llvm}"
                       clang-${llvm})

find_package(pugixml CONFIG QUIET)
embedded_align_require(pugixml_FOUND pugixml libpugixml-dev)

message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} in ${llvm_prefix}")
