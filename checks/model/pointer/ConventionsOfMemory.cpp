// The conventions of pointers that are kept in fields, or in other memory.

#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/pointer/Conventions.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// The field that \p A was last read from, if it was read from one.
static const FieldDecl *lastField(const Address &A) {
  for (const Step *S = A.Trail; S; S = S->Previous)
    if (S->Does == Step::Stored)
      return dyn_cast<FieldDecl>(S->Decl);
  return A.From->Is == Origin::Object
             ? nullptr
             : dyn_cast_or_null<FieldDecl>(A.From->Decl);
}

/// What \p Other, which comes out of the same field, says about \p A.
static bool vouchesFor(const Address &Other, const Address &A,
                       const Conversion &C, const ASTContext &Context) {
  // A driver tests a buffer when it accepts it, and its interrupt handler for
  // that mode trusts the handle.
  if (Other.WasTested && Other.alignment() >= C.Asked.Needed)
    return true;
  // A `void *` field holds one of several things, and this is the one.
  if (C.Asked.Type->isRecordType() && !Other.From->Type.isNull() &&
      Other.IsExact && Other.Offset == 0 &&
      Context.hasSameUnqualifiedType(Other.From->Type, C.Asked.Type))
    return true;
  // This file shows what goes into the field; that is judged on its own.
  return A.From->Decl == lastField(A) &&
         A.alignmentGiven(C.Asked.Needed) >= C.Asked.Needed;
}

/// The expression that \p S compares with a constant other than zero, or
/// switches on. That is how a tag is read, and seldom a length or a flag.
static const Expr *asTagTest(const Stmt &S, const ASTContext &Context) {
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getCond();
  const auto *Test = dyn_cast<BinaryOperator>(&S);
  Expr::EvalResult Tag;
  bool IsTest = Test && Test->isEqualityOp() && !Test->containsErrors() &&
                Test->getRHS()->EvaluateAsInt(Tag, Context) &&
                !Tag.Val.getInt().isZero();
  return IsTest ? Test->getLHS() : nullptr;
}

namespace {

/// What a function's code shows of the memory that it works on.
struct Habits {
  Habits(const Decl &Owner, Model &M);

  /// The structs of which it tests a member as a tag.
  llvm::SmallPtrSet<const DeclContext *, 4> Tagged;
  /// The origins of the byte pointers through which it reads or writes a link.
  llvm::SmallPtrSet<const Origin *, 4> Linked;
};

} // namespace

Habits::Habits(const Decl &Owner, Model &M) {
  for (Statement Next : M.get<Code>().statementsOf(Owner)) {
    const Expr *Tested = asTagTest(*Next.S, M.context());
    const auto *Member =
        Tested ? dyn_cast<MemberExpr>(&leftmostOperand(*Tested)) : nullptr;
    if (Member && Member->getType()->isIntegralOrEnumerationType())
      Tagged.insert(Member->getMemberDecl()->getDeclContext());
  }
  for (const Expr *E : M.get<Code>().retypingsOf(Owner)) {
    const Expr *Operand = convertedOperand(*E, M.context());
    QualType Before = Operand ? objectType(*Operand) : QualType();
    if (!Before.isNull() && Before->isCharType() &&
        objectType(*E)->isPointerType())
      for (const Address &A : M.get<AddressAnalysis>().of({&Owner, Operand}))
        Linked.insert(A.From);
  }
}

/// Whether \p Field is a `void *` whose content another field tells, and
/// \p Owner asks. What the file stores there need not be what it reads.
static bool isReadByTag(const FieldDecl &Field, const Decl &Owner, Model &M) {
  return Field.getType()->isVoidPointerType() &&
         M.about<Habits>(Owner).Tagged.contains(Field.getParent());
}

/// Whether \p Type is a pointer, or has one among its members.
static bool holdsPointer(QualType Type, const ASTContext &Context) {
  auto IsPointer = [&](QualType Part) {
    return Context.getBaseElementType(Part)->isPointerType();
  };
  const RecordDecl *Record = Type->getAsRecordDecl();
  return IsPointer(Type) ||
         (Record && any_of(Record->fields(), [&](const FieldDecl *Field) {
            return IsPointer(Field->getType());
          }));
}

/// Bytes that hold pointers are not a message: the program laid them out
/// itself, as an allocator does its blocks. The fault, if any, is where they
/// came in.
static bool isOwnStorage(const Address &A, const Conversion &C, Model &M) {
  return A.From->Is == Origin::Pointer && A.From->Type->isCharType() &&
         !isa_and_nonnull<ParmVarDecl>(A.From->Decl) && !A.From->GaveUp &&
         A.alignmentGiven(C.Asked.Needed) >= C.Asked.Needed &&
         (holdsPointer(C.Asked.Type, M.context()) ||
          M.about<Habits>(*C.At.Owner).Linked.contains(A.From));
}

bool followsConventionOfMemory(const Address &A, const Conversion &C,
                               ArrayRef<Address> Addresses, Model &M) {
  const FieldDecl *Field = lastField(A);
  if (Field && any_of(Addresses, [&](const Address &Other) {
        return lastField(Other) == Field && Other.From->Decl != Field &&
               vouchesFor(Other, A, C, M.context());
      }))
    return true;
  return !A.isMisaligned(C.Asked.Required) &&
         (isOwnStorage(A, C, M) ||
          (Field && A.IsDoubtful && isReadByTag(*Field, *C.At.Owner, M)));
}

} // namespace clang::embedded_align
