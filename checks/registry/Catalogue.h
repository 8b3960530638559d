// The one list of the checks. Every host registers them from it, reports
// describe them by it, and a test holds the manual to it.

#ifndef EMBEDDED_ALIGN_CHECKS_REGISTRY_CATALOGUE_H
#define EMBEDDED_ALIGN_CHECKS_REGISTRY_CATALOGUE_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <memory>

namespace clang::tidy {
class ClangTidyCheck;
} // namespace clang::tidy

namespace clang::embedded_align {

struct Session;

/// A kind of result, in sentences for a reader who has no manual at hand.
struct ResultKind {
  StringRef Name, Summary, Consequence, Help;
};

struct CatalogueEntry {
  ResultKind Finds;
  std::unique_ptr<tidy::ClangTidyCheck> (*Create)(
      StringRef Name, const std::shared_ptr<Session> &Shared);
};

ArrayRef<CatalogueEntry> catalogue();

} // namespace clang::embedded_align

#endif
