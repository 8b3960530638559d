# libFuzzer targets for the readers that are our own. Each compiles its reader
# anew, since coverage counters would slow the product.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "EMBEDDED_ALIGN_FUZZERS needs Clang as the compiler.")
endif()

# Adds bin/fuzz-<name> from <source>, and from the given files of <folder>.
function(embedded_align_fuzzer name source folder)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  add_executable(fuzz-${name} ${source} ${ARGN})
  # Clang 22 blames a deprecated call in libstdc++ 12 on users of stable_sort.
  target_compile_options(fuzz-${name} PRIVATE -Wno-deprecated-declarations)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz-${name} PRIVATE ${sanitizers} -UNDEBUG)
  target_link_options(fuzz-${name} PRIVATE ${sanitizers})
  target_link_libraries(fuzz-${name} PRIVATE clang-cpp LLVM pugixml::pugixml)
endfunction()

embedded_align_fuzzer(svd SvdFuzzer.cpp checks/svd
                      Svd.cpp SvdDescription.cpp SvdElement.cpp SvdImage.cpp
                      SvdParser.cpp)
embedded_align_fuzzer(regions RegionsFuzzer.cpp checks
                      model/Region.cpp svd/SvdElement.cpp)
embedded_align_fuzzer(baseline BaselineFuzzer.cpp utils/embedded-align
                      check/Baseline.cpp check/Checkout.cpp finding/StoredFinding.cpp
                      support/JsonFile.cpp support/Paths.cpp)
embedded_align_fuzzer(report ReportFuzzer.cpp utils/embedded-align
                      size/Diff.cpp size/Objects.cpp support/JsonFile.cpp)
