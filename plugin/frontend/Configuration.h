// Reads `.clang-tidy` for a host that runs our checks and no others.

#ifndef EMBEDDED_ALIGN_PLUGIN_FRONTEND_CONFIGURATION_H
#define EMBEDDED_ALIGN_PLUGIN_FRONTEND_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace clang::embedded_align {

/// What a host puts beneath and above the user's `.clang-tidy` files.
struct OptionLayers {
  tidy::ClangTidyOptions Defaults;
  tidy::ClangTidyOptions Overrides;
};

/// Merges \p Layers with the `.clang-tidy` files that govern \p File. One that
/// does not parse is an error, where clang-tidy would go on without it.
Expected<tidy::ClangTidyOptions> readOptions(StringRef File,
                                             llvm::vfs::FileSystem &Files,
                                             const OptionLayers &Layers = {});

/// If \p Options enable none of our checks by name, enables all but those that
/// they disable by name. `*` and `-*` name no check.
void enableChecksByDefault(tidy::ClangTidyOptions &Options);

/// Sets the options that stand for code generation flags, which a check has no
/// way to see.
void describeCodeGen(const CodeGenOptions &Flags,
                     tidy::ClangTidyOptions &Options);

} // namespace clang::embedded_align

#endif
