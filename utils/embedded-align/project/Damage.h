// Finds what the errors of a file have cost, so that the rest can be analysed.
//
// Clang goes on after an error with a guess, such as `int` for a type, and says
// nothing of what follows from it. So the damage is the declarations that hold
// an error, and all that use one of those.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_DAMAGE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_DAMAGE_H

#include "utils/embedded-align/project/Exclusions.h"
#include "utils/embedded-align/project/frontend/ErrorLog.h"
#include "clang/AST/Decl.h"
#include <mutex>
#include <set>

namespace clang::embedded_align::tool {

class Damage {
public:
  /// Takes the errors out of \p Log, none of which may spoil the whole file.
  Damage(ASTContext &AST, ErrorLog &Log) : AST(AST), Errors(Log.excuse()) {}

  /// Marks the damaged functions and variables as invalid, which hides them
  /// from the checks. Names all damage but that to code which is never used.
  std::vector<Failure> setAside();

  /// Whether the layout of \p Record rests on a guess. Call `setAside` first.
  bool reaches(const RecordDecl &Record);

private:
  class Declarations;
  class Uses;

  bool reaches(QualType Type);
  bool holds(const Decl &D, const ErrorLog::Entry &Error) const;
  Failure omission(const NamedDecl *Part, SourceLocation Where,
                   StringRef Why) const;

  ASTContext &AST;
  /// `setAside` leaves only those outside functions and initialisers.
  std::vector<ErrorLog::Entry> Errors;
  llvm::DenseMap<const RecordDecl *, bool> Reached;
};

/// Gathers the damage of many files, from any thread. That to a header comes
/// from every file that includes it, and is held once.
class Omissions {
public:
  void add(ArrayRef<Failure> Parts);
  /// Leaves out the parts that are in \p Excluded files. The code that uses
  /// those is named by itself.
  void appendTo(std::vector<Failure> &Failures,
                const Exclusions &Excluded) const;

private:
  std::mutex Mutex;
  std::set<std::pair<std::string, std::string>> Known;
};

} // namespace clang::embedded_align::tool

#endif
