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

# What one version of the SVD reader has cached, no other may use.
file(GLOB svd_reader CONFIGURE_DEPENDS model/device/Svd*)
foreach(source IN LISTS svd_reader)
  file(READ "${source}" text)
  string(SHA1 reader_hash "${reader_hash}${text}")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${svd_reader})
set_source_files_properties(model/device/SvdFile.cpp PROPERTIES
  COMPILE_DEFINITIONS EMBEDDED_ALIGN_SVD_READER_HASH="${reader_hash}")

add_library(EmbeddedAlignTidyReal MODULE)
target_link_libraries(EmbeddedAlignTidyReal PRIVATE EmbeddedAlignChecks)
