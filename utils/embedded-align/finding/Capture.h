// Copies a finding out of the compiler that made it.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_CAPTURE_H
#define EMBEDDED_ALIGN_UTILS_FINDING_CAPTURE_H

#include "plugin/frontend/Results.h"
#include "utils/embedded-align/finding/StoredFinding.h"
#include <map>

namespace clang::embedded_align::tool {

class FindingCapture {
public:
  explicit FindingCapture(const ASTContext &AST) : AST(AST) {}

  /// Says that \p Definition is checked, so findings may be within it.
  void addOwner(const Decl &Definition) { Owners.push_back(&Definition); }

  /// Call it only once all owners are added.
  StoredFinding capture(const CheckResult &Result);
  /// As much of a finding that is held back as the summary needs.
  StoredFinding captureAssumption(const CheckResult &Result);

  /// The outermost function or global variable whose text holds \p Where.
  const NamedDecl *ownerOf(SourceLocation Where);

private:
  std::optional<Edit> captureEdit(const FixItHint &Hint);
  /// Empty unless every one of the edits can be made.
  std::vector<Edit> captureFix(ArrayRef<FixItHint> Hints);

  const ASTContext &AST;
  std::vector<const Decl *> Owners;
  /// The outermost owners, by where they begin.
  std::map<SourceLocation, const NamedDecl *> OwnersByStart;
  llvm::DenseMap<FileID, uint64_t> FileHashes;
};

} // namespace clang::embedded_align::tool

#endif
