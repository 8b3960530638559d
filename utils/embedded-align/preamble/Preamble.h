// Headers that are parsed and checked once, for all files that open with them.

#ifndef EMBEDDED_ALIGN_UTILS_PREAMBLE_PREAMBLE_H
#define EMBEDDED_ALIGN_UTILS_PREAMBLE_PREAMBLE_H

#include "utils/embedded-align/cache/Dependencies.h"
#include "utils/embedded-align/finding/RunChecks.h"
#include "utils/embedded-align/preamble/HeaderCode.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "llvm/ADT/StringSet.h"

namespace clang::embedded_align::tool {

class Preamble {
public:
  /// Compiles \p Includes as \p U is compiled. Returns null if they do not
  /// compile alone.
  static std::shared_ptr<const Preamble> build(const Unit &U,
                                               StringRef Includes);

  /// Makes \p Clang start from this preamble, which must outlive it.
  void addTo(Frontend &Clang) const;

  /// Whether the headers could have been affected by one of \p Macros.
  bool mentionsAny(ArrayRef<StringRef> Macros) const;

  /// The findings of a file that was parsed after this preamble, and so has
  /// \p Loaded some of its declarations. They include those in the headers.
  std::vector<StoredFinding> check(CompilerInstance &Compiler, const Unit &U,
                                   ArrayRef<Decl *> Instantiations,
                                   ArrayRef<const Decl *> Loaded,
                                   const ProgramLink &Program) const;

  /// What the headers were made from.
  const Dependencies &inputs() const { return Inputs; }

  size_t memoryUsed() const { return 2 * Headers->getSize(); }

private:
  class Inspector;

  std::optional<PrecompiledPreamble> Headers;
  std::optional<HeaderCode> Code;
  Dependencies Inputs;
  llvm::StringSet<llvm::BumpPtrAllocator> Identifiers;
  /// A finding that is in no function, such as one on a struct, has no group.
  std::vector<std::pair<StoredFinding, std::optional<HeaderCode::Group>>>
      Findings;
};

} // namespace clang::embedded_align::tool

#endif
