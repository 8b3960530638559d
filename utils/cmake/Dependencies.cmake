# Finds LLVM, Clang and pugixml, and names the package of whatever is missing.

set(supported_llvm 22 21 20 19)
set(EMBEDDED_ALIGN_LLVM_VERSION "" CACHE STRING
    "LLVM major version to use (default: the newest that is installed)")

# Stops the configuration unless `found` names a true variable.
function(embedded_align_require found what package)
  if(NOT ${found})
    message(FATAL_ERROR "Cannot find ${what}. On Debian, install ${package}, "
                        "or run utils/build.sh, which installs what is missing.")
  endif()
endfunction()

function(embedded_align_has_llvm_version result llvm_config)
  execute_process(COMMAND "${llvm_config}" --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^${llvm}\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets `llvm` to the first of the given versions that has an llvm-config, and
# `llvm_prefix` to its folder. A distribution's unversioned LLVM is often much
# older, so this is settled before any of LLVM's CMake files is read.
function(embedded_align_choose_llvm)
  foreach(llvm IN LISTS ARGN)
    find_program(EMBEDDED_ALIGN_LLVM_CONFIG NAMES llvm-config-${llvm} llvm-config
                 VALIDATOR embedded_align_has_llvm_version)
    if(EMBEDDED_ALIGN_LLVM_CONFIG)
      break()
    endif()
  endforeach()
  list(JOIN ARGN " or " wanted)
  embedded_align_require(EMBEDDED_ALIGN_LLVM_CONFIG
                         "llvm-config of LLVM ${wanted}" llvm-${ARGV0}-dev)

  execute_process(COMMAND "${EMBEDDED_ALIGN_LLVM_CONFIG}" --version --prefix
                  OUTPUT_VARIABLE answer)
  string(REGEX MATCH "^([0-9]+)[^\n]*\n([^\n]*)" answer "${answer}")
  if(NOT CMAKE_MATCH_1 IN_LIST ARGN)
    message(FATAL_ERROR "This build folder uses ${EMBEDDED_ALIGN_LLVM_CONFIG}, "
                        "which is not of LLVM ${wanted}. Configure another "
                        "folder, or this one with --fresh.")
  endif()
  set(llvm ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(llvm_prefix "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

if(EMBEDDED_ALIGN_LLVM_VERSION STREQUAL "")
  embedded_align_choose_llvm(${supported_llvm})
elseif(EMBEDDED_ALIGN_LLVM_VERSION IN_LIST supported_llvm)
  embedded_align_choose_llvm(${EMBEDDED_ALIGN_LLVM_VERSION})
else()
  list(JOIN supported_llvm ", " versions)
  message(FATAL_ERROR "LLVM ${EMBEDDED_ALIGN_LLVM_VERSION} is not supported. "
                      "These are: ${versions}.")
endif()
set_property(CACHE EMBEDDED_ALIGN_LLVM_VERSION PROPERTY VALUE ${llvm})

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
