// Collects the struct layouts of a project.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_LAYOUT_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_LAYOUT_H

#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/project/Project.h"
#include <atomic>

namespace clang::embedded_align::tool {

struct LayoutOutcome {
  /// By place. A struct is here once for each layout that it is given.
  std::vector<StructLayout> Structs;
  std::vector<Failure> Failures;
  /// The names that no file defines.
  std::vector<std::string> Missing;
};

class Damage;

/// Gathers the structs called \p Names. With no names, gathers all that have
/// one, outside system headers.
class LayoutCollector {
public:
  explicit LayoutCollector(ArrayRef<std::string> Names = {});
  ~LayoutCollector();

  /// Takes those of a file that is parsed anyway. Threads may share this.
  void add(ASTContext &AST, Damage *Damaged = nullptr);

  /// Parses \p Files too, and gives the result.
  LayoutOutcome finish(const Project &Files, const Workers &Pool);

private:
  class LayoutSet;

  ArrayRef<std::string> Names;
  std::vector<std::atomic<bool>> IsDefined;
  std::unique_ptr<LayoutSet> Found;
};

} // namespace clang::embedded_align::tool

#endif
