// What comes of checking one file, and is kept for the next run.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_FILEFINDINGS_H
#define EMBEDDED_ALIGN_UTILS_CACHE_FILEFINDINGS_H

#include "utils/embedded-align/cache/Dependencies.h"
#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/project/Exclusions.h"
#include "llvm/Support/Error.h"

namespace clang::embedded_align::tool {

struct FileFindings {
  std::vector<StoredFinding> Findings;
  bool UsedSavedHeaders = false;
  /// The functions and types that errors kept from being checked.
  std::vector<Failure> Omitted = {};
  /// What the file tells the rest of the program. The cache does not read it.
  std::string Shard = {};
  /// `Inputs.Read` has the files that all this was made from.
  Dependencies Inputs = {};
};

/// A file or its configuration is wrong, and stays so until an input changes.
struct CompileError : llvm::ErrorInfo<CompileError> {
  CompileError(std::string Message, Dependencies Inputs)
      : Message(std::move(Message)), Inputs(std::move(Inputs)) {}

  void log(raw_ostream &OS) const override { OS << Message; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static inline char ID;
  std::string Message;
  Dependencies Inputs;
};

} // namespace clang::embedded_align::tool

#endif
