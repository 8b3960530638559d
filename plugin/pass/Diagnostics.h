// Turns a report into optimisation remarks and budget errors.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_DIAGNOSTICS_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_DIAGNOSTICS_H

#include "plugin/pass/Report.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace llvm::embedded_align {

/// Whether anything will show or record our remarks about \p M.
bool wantsRemarks(const Module &M);

/// Emits a remark for each access, each function and the module.
void emitRemarks(const ModuleReport &Report);

/// Emits an error for each function whose delta is over \p Budget, and a
/// diagnostic of severity \p IfUnmeasured for each whose delta is not known.
void enforceBudget(const ModuleReport &Report, uint64_t Budget,
                   DiagnosticSeverity IfUnmeasured);

} // namespace llvm::embedded_align

#endif
