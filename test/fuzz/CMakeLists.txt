# libFuzzer programs for the readers that are our own.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "EMBEDDED_ALIGN_FUZZERS needs Clang as the compiler.")
endif()

# A library and a program must have the same flags to share precompiled headers.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# clang-tidy would read each source once for each of its commands.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

# The readers are compiled anew, once for all the fuzzers, since coverage
# counters would slow the product.
set(checks "${PROJECT_SOURCE_DIR}/checks")
set(command "${PROJECT_SOURCE_DIR}/utils/embedded-align")
file(GLOB readers CONFIGURE_DEPENDS "${checks}/svd/*.cpp" "${command}/link/*.cpp"
     "${command}/project/ide/*.cpp")
add_library(EmbeddedAlignReaders STATIC ${readers}
            "${checks}/model/Region.cpp"
            "${checks}/model/device/table/Table.cpp"
            "${checks}/model/program/StoredFacts.cpp"
            "${command}/cache/Entry.cpp"
            "${command}/check/Baseline.cpp"
            "${command}/project/entry/Database.cpp"
            "${command}/project/entry/Windows.cpp"
            "${command}/size/Diff.cpp"
            "${command}/support/JsonFile.cpp")
target_compile_definitions(EmbeddedAlignReaders PRIVATE
  EMBEDDED_ALIGN_FACTS_HASH="" EMBEDDED_ALIGN_SVD_READER_HASH="")
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
# Optimising would take longer than the suite's runs do. Clang 22 blames a
# deprecated call in libstdc++ 12 on users of stable_sort.
target_compile_options(EmbeddedAlignReaders PUBLIC ${sanitizers} -O0 -UNDEBUG
                       -Wno-deprecated-declarations)
target_link_options(EmbeddedAlignReaders PUBLIC ${sanitizers} -fuse-ld=lld)
target_precompile_headers(EmbeddedAlignReaders PRIVATE
  <clang/AST/Decl.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/VirtualFileSystem.h>)

# What else they call is taken as the product has it.
add_library(EmbeddedAlignRest STATIC $<TARGET_OBJECTS:embedded-align>
            $<TARGET_OBJECTS:EmbeddedAlignProject> $<TARGET_OBJECTS:EmbeddedAlignChecks>
            $<TARGET_OBJECTS:EmbeddedAlignFrontend>)
target_link_libraries(EmbeddedAlignReaders PUBLIC EmbeddedAlignRest clangTidy
                      clang-cpp LLVM pugixml::pugixml)

foreach(reader Baseline Cache Log Project Regions Report Shard Svd Table)
  string(TOLOWER fuzz-${reader} fuzzer)
  add_executable(${fuzzer} ${reader}Fuzzer.cpp)
  target_link_libraries(${fuzzer} PRIVATE EmbeddedAlignReaders)
  target_compile_definitions(${fuzzer} PRIVATE
    $<TARGET_PROPERTY:EmbeddedAlignReaders,COMPILE_DEFINITIONS>)
  target_precompile_headers(${fuzzer} REUSE_FROM EmbeddedAlignReaders)
endforeach()
