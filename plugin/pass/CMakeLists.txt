# The analysis, which the command links too. Each host supplies LLVM itself.
add_library(EmbeddedAlignLowering OBJECT
  Backend.cpp
  Build.cpp
  EmittedObject.cpp
  IrAccess.cpp
  Machine.cpp
  MachineAccess.cpp
  Marks.cpp
  Report.cpp
  Snapshot.cpp
  Tracer.cpp)

add_library(EmbeddedAlignPassReal MODULE
  Annotate.cpp
  Diagnostics.cpp
  InferTarget.cpp
  Passes.cpp
  Plugin.cpp
  Printer.cpp)
target_link_libraries(EmbeddedAlignPassReal PRIVATE EmbeddedAlignLowering)
target_compile_definitions(EmbeddedAlignPassReal PRIVATE
                           EMBEDDED_ALIGN_VERSION="${PROJECT_VERSION}")

# The compiler loads the plugin for every file, and binds each visible symbol.
set_target_properties(EmbeddedAlignLowering EmbeddedAlignPassReal PROPERTIES
                      CXX_VISIBILITY_PRESET hidden)
embedded_align_warnings(EmbeddedAlignLowering)
embedded_align_warnings(EmbeddedAlignPassReal)

target_precompile_headers(EmbeddedAlignLowering PRIVATE
                          <llvm/IR/IRBuilder.h> <llvm/Target/TargetMachine.h>)
target_precompile_headers(EmbeddedAlignPassReal PRIVATE
                          <llvm/IR/Instructions.h> <llvm/IR/Module.h>
                          <llvm/IR/PassManager.h> <llvm/Target/TargetMachine.h>)
