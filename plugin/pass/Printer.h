// The text of print<embedded-align-size>.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_PRINTER_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_PRINTER_H

#include "plugin/pass/Report.h"

namespace llvm::embedded_align {

/// Users' FileCheck tests match this text. A new field goes at a line's end.
void printReport(raw_ostream &OS, const ModuleReport &Report);

} // namespace llvm::embedded_align

#endif
