// Records on each access of the IR how the back end will lower it.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_ANNOTATE_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_ANNOTATE_H

#include "plugin/pass/Report.h"

namespace llvm::embedded_align {

/// Attaches `!embedded.align.split`, `.call` or `.unknown` to the accesses of
/// \p Report, which describes \p M, and removes these from all others.
void annotate(Module &M, const ModuleReport &Report);

} // namespace llvm::embedded_align

#endif
