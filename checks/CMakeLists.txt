# The checks and their model. Every host links these same objects, and supplies
# LLVM, Clang and clang-tidy itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(EmbeddedAlignChecks OBJECT ${sources})
embedded_align_warnings(EmbeddedAlignChecks)
target_link_libraries(EmbeddedAlignChecks PUBLIC pugixml::pugixml)
# Hidden, so that the module and the plugin can be loaded into one process.
set_target_properties(EmbeddedAlignChecks PROPERTIES
                      CXX_VISIBILITY_PRESET hidden)
target_precompile_headers(EmbeddedAlignChecks PRIVATE
                          <clang-tidy/ClangTidyCheck.h>)

add_library(EmbeddedAlignTidyReal MODULE)
target_link_libraries(EmbeddedAlignTidyReal PRIVATE EmbeddedAlignChecks)
