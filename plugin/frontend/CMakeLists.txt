# Runs the checks inside a compiler instance. The plugin and the command share it.
add_library(EmbeddedAlignFrontend STATIC
            CheckConsumer.cpp Configuration.cpp Results.cpp)
embedded_align_warnings(EmbeddedAlignFrontend)
target_link_libraries(EmbeddedAlignFrontend
                      PUBLIC clangTidy clang-cpp LLVM EmbeddedAlignChecks)

add_library(EmbeddedAlignPluginReal MODULE Plugin.cpp)
embedded_align_warnings(EmbeddedAlignPluginReal)
target_link_libraries(EmbeddedAlignPluginReal PRIVATE EmbeddedAlignFrontend)
# Every compile pays for loading the plugin, so it exports nothing and keeps
# only the parts of clang-tidy that it calls.
target_link_options(EmbeddedAlignPluginReal PRIVATE
                    LINKER:--exclude-libs,ALL LINKER:--gc-sections)

set_target_properties(EmbeddedAlignFrontend EmbeddedAlignPluginReal PROPERTIES
                      CXX_VISIBILITY_PRESET hidden)

target_precompile_headers(EmbeddedAlignFrontend PRIVATE
                          <clang-tidy/ClangTidyCheck.h>
                          <clang/Frontend/CompilerInstance.h>)
