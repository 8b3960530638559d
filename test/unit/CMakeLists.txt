file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(EmbeddedAlignTests ${sources})
target_link_libraries(EmbeddedAlignTests PRIVATE EmbeddedAlignChecks clangTidy
                      clang-cpp LLVM GTest::gtest_main)
set_target_properties(EmbeddedAlignTests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
