// The conventions of functions that look after the buffer they are given.

#include "checks/model/Types.h"
#include "checks/model/address/Cell.h"
#include "checks/model/pointer/Conventions.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

namespace {

/// What a function does with one of its pointer parameters.
struct BufferUse {
  BufferUse(const ParmVarDecl &Buffer, Model &M);

  /// The types wider than a byte that it is converted to.
  llvm::SmallPtrSet<const Type *, 4> Views;
  bool IsTested = false;
  /// It is stepped or accessed in the type that it has.
  bool IsBytes = false;
  /// One of the views has a run-time index.
  bool IsArray = false;
};

/// The pointers that a function aligns in stages. A checksum saves its
/// pointer's remainder, and goes by that to take a byte and then a halfword.
/// Once the pointer has moved on some paths, the analysis no longer relates the
/// two.
class StagedPointers {
public:
  StagedPointers(const Decl &Owner, Model &M);

  /// The alignment that the stages of \p Pointer aim at; 0 if it has none.
  uint64_t goalOf(const Expr &Pointer) const;

private:
  const VarDecl *leadingVariable(const Expr &E) const {
    return cellOf(leftmostOperand(E), Context).Root;
  }
  void noteValue(const VarDecl *Variable, const Expr &Value);

  const ASTContext &Context;
  /// The modulus by which a remainder of each pointer is saved.
  llvm::DenseMap<const VarDecl *, uint64_t> Moduli;
  /// The variable that each is first copied from.
  llvm::DenseMap<const VarDecl *, const VarDecl *> Sources;
  /// How many steps of each are made under an `if`.
  llvm::DenseMap<const VarDecl *, unsigned> Stages;
};

} // namespace

BufferUse::BufferUse(const ParmVarDecl &Buffer, Model &M) {
  const auto *Function = cast<Decl>(Buffer.getDeclContext());
  auto &Body = M.get<Code>();
  for (const Stmt *S : Body.referencesTo(*Function, Buffer))
    for (bool IsViewed = false; (S = Body.parentOf(*Function, *S));) {
      const auto *Binary = dyn_cast<BinaryOperator>(S);
      const auto *Element = dyn_cast<ArraySubscriptExpr>(S);
      IsTested |= Binary && (Binary->getOpcode() == BO_And ||
                             Binary->getOpcode() == BO_Rem);
      IsBytes |= !IsViewed && (Element || isa<UnaryOperator>(S) ||
                               (Binary && !Binary->isComparisonOp()));
      IsArray |= Element && !Element->getIdx()->isEvaluatable(M.context());
      if (!isa<ParenExpr, CastExpr>(S) &&
          !(Binary && (Binary->isAdditiveOp() || Binary->isBitwiseOp())))
        break;
      QualType View = cast<Expr>(S)->getType()->getPointeeType();
      if (!View.isNull() && alignmentOf(View, M.context()) > 1) {
        Views.insert(View.getCanonicalType().getTypePtr());
        IsViewed = true;
      }
    }
}

/// Whether the function that \p From is a parameter of treats it as storage for
/// whichever type its caller has in mind, or tests it.
static bool knowsItsBuffer(const Origin &From, Model &M) {
  const auto *Buffer = dyn_cast_or_null<ParmVarDecl>(From.Decl);
  if (!Buffer || From.Is == Origin::Object)
    return false;
  const auto &Use = M.about<BufferUse>(*Buffer);
  if (From.Is == Origin::Opaque)
    return Use.IsTested || Use.Views.size() >= 3;
  // Older code says `char *` for `void *`.
  return Use.Views.size() >= 2 && Use.IsArray && !Use.IsBytes;
}

static bool isUnderIf(const Decl &Owner, const Stmt *Around, Code &Body) {
  constexpr unsigned MaxDepth = 16;
  for (unsigned Depth = 0;
       Depth < MaxDepth && isa_and_nonnull<Expr, CompoundStmt>(Around); ++Depth)
    Around = Body.parentOf(Owner, *Around);
  return isa_and_nonnull<IfStmt>(Around);
}

StagedPointers::StagedPointers(const Decl &Owner, Model &M)
    : Context(M.context()) {
  auto &Body = M.get<Code>();
  for (auto [S, Parent] : Body.statementsOf(Owner)) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declaration->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasInit())
          noteValue(Variable, *Variable->getInit());
    const auto *E = dyn_cast<Expr>(S);
    std::optional<Access> Use = E ? accessAt({&Owner, E}) : std::nullopt;
    if (!Use || Use->Does == Access::Read)
      continue;
    const VarDecl *Variable = leadingVariable(*Use->Object);
    if (Use->Does == Access::Write)
      noteValue(Variable, *Use->Value);
    else if (Variable && Use->Object->getType()->isPointerType() &&
             isUnderIf(Owner, Parent, Body))
      ++Stages[Variable];
  }
}

void StagedPointers::noteValue(const VarDecl *Variable, const Expr &Value) {
  if (Value.containsErrors() || Value.getType().isNull())
    return;
  const VarDecl *From = leadingVariable(Value);
  if (!Variable || !From)
    return;
  const auto *Binary = dyn_cast<BinaryOperator>(Value.IgnoreParenCasts());
  Expr::EvalResult Folded;
  if (Value.getType()->isPointerType())
    Sources.try_emplace(Variable, From);
  else if (Binary && leftmostOperand(Value).getType()->isPointerType() &&
           llvm::is_contained({BO_And, BO_Rem}, Binary->getOpcode()) &&
           Binary->getRHS()->EvaluateAsInt(Folded, Context))
    Moduli[From] =
        Folded.Val.getInt().getLimitedValue() + (Binary->getOpcode() == BO_And);
}

uint64_t StagedPointers::goalOf(const Expr &Pointer) const {
  const VarDecl *Cursor = leadingVariable(Pointer);
  uint64_t Modulus =
      std::max(Moduli.lookup(Cursor), Moduli.lookup(Sources.lookup(Cursor)));
  return Stages.lookup(Cursor) >= 2 && llvm::isPowerOf2_64(Modulus) ? Modulus
                                                                    : 0;
}

bool followsConventionOfBuffers(const Address &A, const Conversion &C,
                                Model &M) {
  if (M.about<StagedPointers>(*C.At.Owner).goalOf(*C.Operand) >=
      C.Asked.Needed.value())
    return true;
  return !A.isMisaligned(C.Asked.Required) && !A.WasTested &&
         knowsItsBuffer(*A.From, M);
}

} // namespace clang::embedded_align
