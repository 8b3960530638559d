# clang-tidy and clangd with the checks built in, from LLVM's own libraries.

# Clang looks for its own headers, such as stdint.h, relative to the running
# program. Ours are not in LLVM's folder, so they are told where to look.
find_path(EMBEDDED_ALIGN_RESOURCE_DIR include/stdint.h NO_DEFAULT_PATH
          PATHS "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
                "${LLVM_INSTALL_PREFIX}/lib/clang/${LLVM_VERSION_MAJOR}")
embedded_align_require(EMBEDDED_ALIGN_RESOURCE_DIR "Clang's own headers"
                       libclang-common-${LLVM_VERSION_MAJOR}-dev)

set(stock_names libexec/embedded-align)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${stock_names}")

# Adds bin/embedded-align-<name>, and a link to it under the stock name.
function(embedded_align_host name)
  set(target embedded-align-${name})
  add_executable(${target} ${ARGN})
  embedded_align_warnings(${target})
  target_compile_definitions(${target} PRIVATE
    EMBEDDED_ALIGN_RESOURCE_DIR="${EMBEDDED_ALIGN_RESOURCE_DIR}")
  file(CREATE_LINK ../../bin/${target}
       "${PROJECT_BINARY_DIR}/${stock_names}/${name}" SYMBOLIC)
endfunction()

embedded_align_host(clang-tidy ClangTidy.cpp)
target_link_libraries(embedded-align-clang-tidy PRIVATE
                      EmbeddedAlignChecks clangTidyMain)
# Other modules, given with -load, take clang-tidy's classes from the program.
set_target_properties(embedded-align-clang-tidy PROPERTIES ENABLE_EXPORTS ON)

embedded_align_host(clangd Clangd.cpp ClangdParsing.cpp)
# The files stand in for two targets whose dependencies cannot be linked:
# clangdMain asks for gRPC, and the tweaks for a second, static, copy of Clang.
# Each tweak registers itself, so nothing else would pull it from its archive.
target_link_libraries(embedded-align-clangd PRIVATE
  $<TARGET_FILE:clangdMain>
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
  clangDaemon EmbeddedAlignFrontend)
target_link_options(embedded-align-clangd PRIVATE
  LINKER:--wrap=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
