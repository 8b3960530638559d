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

# What one version of some code has cached, no other may use. Gives `user` a
# hash of the files that match the patterns which follow, as `macro`.
function(embedded_align_hash user macro)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(hash "${PROJECT_VERSION} ${LLVM_VERSION_MAJOR}")
  foreach(source IN LISTS files)
    file(READ "${source}" text)
    string(SHA1 hash "${hash}${text}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set_source_files_properties(${user} PROPERTIES
                              COMPILE_DEFINITIONS ${macro}="${hash}")
endfunction()
embedded_align_hash(svd/SvdFile.cpp EMBEDDED_ALIGN_SVD_READER_HASH svd/*
                    support/Bytes.h)
embedded_align_hash(model/program/StoredFacts.cpp EMBEDDED_ALIGN_FACTS_HASH
                    model/outside/* model/program/* support/Bytes.h)

# The register table is built in, so that no host has to find a file. Users get
# a copy to read.
file(GLOB tables CONFIGURE_DEPENDS model/device/table/families/*.txt)
foreach(table IN LISTS tables)
  file(READ "${table}" text)
  string(APPEND table_texts "R\"table(${text})table\",")
  get_filename_component(name "${table}" NAME)
  configure_file("${table}"
    "${PROJECT_BINARY_DIR}/share/embedded-align/registers/${name}" COPYONLY)
endforeach()
configure_file(model/device/table/BuiltInTables.cpp.in BuiltInTables.cpp @ONLY)
target_sources(EmbeddedAlignChecks PRIVATE
               "${CMAKE_CURRENT_BINARY_DIR}/BuiltInTables.cpp")

add_library(EmbeddedAlignTidyReal MODULE)
target_link_libraries(EmbeddedAlignTidyReal PRIVATE EmbeddedAlignChecks)
