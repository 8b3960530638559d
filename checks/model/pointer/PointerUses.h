// What a function, and the functions it calls, do with a pointer. A misaligned
// pointer is harmless until an access relies on its type.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_POINTERUSES_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_POINTERUSES_H

#include "checks/model/lowering/PointerAccess.h"

namespace clang::embedded_align {

struct Uses {
  using Kind = PointerAccess::Kind;
  static constexpr Kind None = Kind::None, Escape = Kind::Escape,
                        Copy = Kind::Copy, Store = Kind::Store,
                        Load = Kind::Load;

  /// The largest alignment that the compiler takes on trust for an access.
  llvm::Align Trusted = llvm::Align(1);
  /// The type of that access; null if nothing is taken on trust.
  QualType TrustedType = {};
  /// The alignment without which one of the accesses can go wrong on this core.
  llvm::Align Needed = llvm::Align(1);
  /// The use that needs it, and the instruction that it does so by.
  Kind Worst = None;
  Need::Instruction Through = Need::Plain;
  /// The pointer is indexed or stepped.
  bool IsWalked = false;
  /// It is used in some way, if only for bytes or for comparing.
  bool IsUsed = false;

  /// Some accesses and escapes that rely on alignment.
  struct Spot {
    /// The last read of a variable on the way there. Empty if there is none, or
    /// the place stands for those past a limit.
    Site Pointer;
    llvm::Align Trusted;
    bool IsAccess;
  };
  SmallVector<Spot, 1> Places = {};
  /// How many there are. Those of a callee count as one.
  unsigned Count = 0;

  void add(const Uses &Other);
};

class PointerUses {
public:
  explicit PointerUses(Model &M) : M(M) {}

  /// The uses of a pointer's value, or of the object that an lvalue names.
  /// Atomic operations are left out, as they are judged on their own. A pointer
  /// that nothing uses yet has any use of its \p Type.
  Uses of(Site S, QualType Type);

  /// The uses of what \p Parameter is given.
  Uses of(const ParmVarDecl &Parameter) {
    return ofVariable(*cast<Decl>(Parameter.getDeclContext()), Parameter,
                      /*IsDisguised=*/false, 0);
  }

  /// The uses that code which is not seen may make of a pointer to \p Type.
  Uses ofEscape(QualType Type, Site At);

private:
  /// A pointer or an lvalue on its way up through the expressions around it.
  struct Cursor {
    Site At;
    /// An lvalue of the object, rather than a pointer to it.
    bool IsObject;
    /// The pointer has been made an integer or a pointer to something less
    /// aligned. Only accesses that are seen count from there on.
    bool IsDisguised = false;
    /// The most that packed members on the way let the compiler trust.
    llvm::Align Ceiling = llvm::Align(uint64_t(1) << 32);
  };

  Uses follow(Cursor C, unsigned Depth);
  /// Each takes one step up to \p Parent, and returns false at the end.
  bool stepObject(Cursor &C, const Stmt &Parent, Uses &Found, unsigned Depth);
  bool stepPointer(Cursor &C, const Stmt &Parent, Uses &Found, unsigned Depth);
  Uses ofBinding(const Cursor &C, const Stmt *Parent, unsigned Depth);
  Uses ofArgument(const Cursor &C, const Expr &Call, unsigned Depth);
  Uses ofVariable(const Decl &Owner, const VarDecl &Variable, bool IsDisguised,
                  unsigned Depth);
  Uses ofConstruction(Site New);
  Uses ofLoad(Site Load, bool IsDisguised, unsigned Depth);
  /// Every access and escape that is found comes through here.
  Uses ofAccess(QualType Type, Uses::Kind Does, llvm::Align Ceiling, Site At);

  Model &M;
  llvm::DenseMap<std::pair<const VarDecl *, unsigned>, Uses> Variables;
};

} // namespace clang::embedded_align

#endif
