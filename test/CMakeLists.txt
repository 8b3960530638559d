find_package(GTest QUIET)
embedded_align_require(GTest_FOUND
  "GoogleTest (-DBUILD_TESTING=OFF builds without it)" libgtest-dev)

# Debian's LLVM 19 has lit only as a script in its build folder.
find_program(EMBEDDED_ALIGN_LIT NAMES lit lit.py NAMES_PER_DIR
             HINTS "${LLVM_TOOLS_BINARY_DIR}" "${llvm_prefix}/build/utils/lit")
embedded_align_require(EMBEDDED_ALIGN_LIT
  "lit (-DBUILD_TESTING=OFF builds without it)" llvm-${llvm}-tools)
file(CREATE_LINK "${EMBEDDED_ALIGN_LIT}" "${CMAKE_CURRENT_BINARY_DIR}/lit" SYMBOLIC)

add_subdirectory(unit)

option(EMBEDDED_ALIGN_FUZZERS "Build the libFuzzer targets in test/fuzz" OFF)
set(has_fuzzers 0)
if(EMBEDDED_ALIGN_FUZZERS)
  set(has_fuzzers 1)
  add_subdirectory(fuzz)
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
