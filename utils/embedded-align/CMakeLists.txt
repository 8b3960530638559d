file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(embedded-align ${sources})
embedded_align_warnings(embedded-align)
# Clang 22 blames libstdc++ 12's own use of get_temporary_buffer on whoever calls
# stable_sort.
target_compile_options(embedded-align PRIVATE
                       $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
target_link_libraries(embedded-align PRIVATE EmbeddedAlignFrontend
                      EmbeddedAlignLowering)
target_precompile_headers(embedded-align PRIVATE
                          <clang/AST/ASTContext.h>
                          <clang/Frontend/CompilerInstance.h>
                          <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
target_compile_definitions(embedded-align PRIVATE
  EMBEDDED_ALIGN_VERSION="${PROJECT_VERSION}"
  EMBEDDED_ALIGN_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
  EMBEDDED_ALIGN_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

# The HTML report carries its style sheet, so the command does too.
file(READ report/html/Page.css page_css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             report/html/Page.css)
configure_file(report/html/PageStyle.h.in PageStyle.h @ONLY)
target_include_directories(embedded-align PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

foreach(header stdatomic.h stdint.h)
  configure_file(project/gcc/include/${header}
    "${PROJECT_BINARY_DIR}/share/embedded-align/gcc-include/${header}" COPYONLY)
endforeach()
