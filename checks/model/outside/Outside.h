// Connects one file's declarations with the facts of the whole program.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_OUTSIDE_OUTSIDE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_OUTSIDE_OUTSIDE_H

#include "checks/model/Entity.h"
#include "checks/model/Model.h"
#include "checks/model/outside/Facts.h"

namespace clang::embedded_align {

class Outside {
public:
  explicit Outside(Model &M) : M(M) {}

  /// Call it before anything is asked of the model.
  void connect(const OutsideFacts *Known) { Facts = Known; }
  bool isConnected() const { return Facts; }

  /// 0 for no entity.
  Key keyOf(Entity E);

  const Fact *find(Key Of) const { return Facts ? Facts->find(Of) : nullptr; }
  const Holdings *holdingsOf(Entity E) {
    const Fact *Found = Facts && E ? find(keyOf(E)) : nullptr;
    return Found ? &Found->Holds : nullptr;
  }

  bool isUnused(const FunctionDecl &Function) {
    const Holdings *Told = holdingsOf(Entity::in(Function, Entity::Itself));
    return Told && Told->IsUnused;
  }

  /// The place of \p R in this compile, or an invalid one if its file is gone.
  SourceLocation locate(const Remark &R);
  Remark remarkAt(SourceLocation Where, std::string Message = "");

private:
  StringRef pathOf(FileID File);

  Model &M;
  const OutsideFacts *Facts = nullptr;
  llvm::DenseMap<const Decl *, Key> Keys;
  llvm::DenseMap<FileID, StringRef> Paths;
};

} // namespace clang::embedded_align

#endif
