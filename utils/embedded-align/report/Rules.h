// Describes each kind of result, for viewers that show them without the manual.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_RULES_H
#define EMBEDDED_ALIGN_UTILS_REPORT_RULES_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang::embedded_align::tool {

struct Rule {
  /// A check's name, or a subcommand's, without "embedded-align-".
  StringRef Name;
  StringRef Summary, Consequence, Remedy;
};

ArrayRef<Rule> allRules();

} // namespace clang::embedded_align::tool

#endif
