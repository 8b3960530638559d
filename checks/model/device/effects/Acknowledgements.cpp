#include "checks/model/device/effects/Acknowledgements.h"
#include "checks/model/Locals.h"
#include "checks/model/device/effects/FlagTests.h"
#include "checks/model/device/effects/RegisterName.h"
#include "checks/model/device/effects/Syntax.h"
#include "checks/model/device/effects/WriteBack.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {
namespace {

SmallVector<Access> volatileWritesOf(const Decl &Owner, Model &M) {
  SmallVector<Access> Writes;
  for (const Expr *Effect : M.get<Code>().effectsOf(Owner))
    if (std::optional<Access> Use = accessAt({&Owner, Effect});
        Use && Use->Value && Use->Object->getType()->isIntegerType() &&
        !isa<DeclRefExpr>(Use->Object))
      Writes.push_back(*Use);
  return Writes;
}

/// Whether control does not go on past \p S.
bool leaves(const Stmt *S) {
  while (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    if (Block->body_empty())
      return false;
    S = Block->body_back();
  }
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S);
}

/// Pairs the tests of one function with the writes that they guard.
class Pairing {
public:
  Pairing(const Decl &Owner, Model &M)
      : Owner(Owner), M(M), Body(M.get<Code>()),
        Writes(volatileWritesOf(Owner, M)) {}

  /// Adds them to \p Out, and their writes to \p Paired.
  void run(Habits &Out, llvm::DenseSet<const Expr *> &Paired) {
    if (Writes.empty())
      return;
    for (Statement Next : Body.statementsOf(Owner))
      for (const Guard &Guarded : guardsOf(Next))
        for (const FlagTest &Test :
             flagsSetWhen({&Owner, Guarded.Condition}, Guarded.Holds, M))
          if (std::optional<Access> Write = firstWrite(Test, Guarded))
            if (std::optional<bool> IsOred = writesJust(*Write, Test);
                IsOred && isFresh(Test, *Guarded.Condition) &&
                Paired.insert(Write->Operation.E).second)
              Out[registerNameOf(*Write, M).key()].Acknowledgements.push_back(
                  {Test.Bits, *IsOred, placeOf(*Guarded.Condition),
                   placeOf(*Write->Object)});
  }

private:
  /// The code Within a statement, and After another if that is not null, runs
  /// only if the Condition has the value Holds.
  struct Guard {
    const Expr *Condition;
    bool Holds;
    const Stmt *Within;
    const Stmt *After = nullptr;
  };

  static SmallVector<Guard, 2> guardsOf(Statement At) {
    if (const auto *While = dyn_cast<WhileStmt>(At.S))
      return {{While->getCond(), true, While->getBody()},
              {While->getCond(), false, At.Parent, While}};
    if (const auto *Do = dyn_cast<DoStmt>(At.S))
      return {{Do->getCond(), false, At.Parent, Do}};
    const auto *If = dyn_cast<IfStmt>(At.S);
    if (!If || !If->getCond())
      return {};
    SmallVector<Guard, 2> All = {{If->getCond(), true, If->getThen()}};
    if (If->getElse())
      All.push_back({If->getCond(), false, If->getElse()});
    else if (leaves(If->getThen()))
      All.push_back({If->getCond(), false, At.Parent, If});
    return All;
  }

  /// The positions of a statement and its parts among the owner's.
  struct Span {
    size_t Begin = 0, End = 0;
    bool contains(size_t Position) const {
      return Begin <= Position && Position < End;
    }
  };

  Span spanOf(const Stmt *S) {
    ArrayRef<Statement> All = Body.statementsOf(Owner);
    if (Spans.empty())
      for (size_t I = All.size(); I-- > 0;) {
        Span &Own = Spans[All[I].S];
        Own = {I, std::max(Own.End, I + 1)};
        size_t End = Own.End;
        Span &Outer = Spans[All[I].Parent];
        Outer.End = std::max(Outer.End, End);
      }
    return Spans.lookup(S);
  }

  Remark placeOf(const Expr &E) const {
    return M.get<Outside>().remarkAt(E.getExprLoc());
  }

  /// After one write, the test no longer says what the register holds.
  std::optional<Access> firstWrite(const FlagTest &Test, const Guard &Guarded) {
    Span Region = spanOf(Guarded.Within);
    if (Guarded.After)
      Region.Begin = spanOf(Guarded.After).End;
    RegisterName Tested = registerNameOf(Test.Read, M);
    const Access *Next =
        llvm::partition_point(Writes, [&](const Access &Write) {
          return spanOf(Write.Operation.E).Begin < Region.Begin;
        });
    // A handler acknowledges soon, and a long function must not cost its
    // square.
    constexpr unsigned MaxWrites = 32;
    for (unsigned Count = 0; Next != Writes.end() && Count < MaxWrites &&
                             Region.contains(spanOf(Next->Operation.E).Begin);
         ++Next, ++Count) {
      RegisterName Written = registerNameOf(*Next, M);
      if (Tested.Holder.Owner == &Owner ? Written.isSameObject(Tested)
                                        : Written.key() == Tested.key())
        return *Next;
    }
    return std::nullopt;
  }

  /// If \p Write puts just the tested bits to one, whether it keeps the rest.
  std::optional<bool> writesJust(const Access &Write, const FlagTest &Test) {
    const ASTContext &Context = M.context();
    BinaryOperatorKind Operator = BO_Assign;
    if (const auto *Binary = dyn_cast<BinaryOperator>(Write.Operation.E))
      Operator = Binary->getOpcode();
    if (Operator != BO_Assign && Operator != BO_OrAssign)
      return std::nullopt;
    if (const FieldDecl *BitField = Write.Object->getSourceBitField())
      return Test.Bits && maskInRegister(*BitField) == Test.Bits &&
                     constantBits(*Write.Value, Context) == 1U
                 ? std::optional(true)
                 : std::nullopt;
    const Expr *Value = Write.Value->IgnoreParenCasts();
    if (const auto *Or = dyn_cast<BinaryOperator>(Value);
        Or && Or->getOpcode() == BO_Or &&
        areWrittenAlike(*Or->getLHS(), *Write.Object, Context))
      std::tie(Value, Operator) = std::pair(Or->getRHS(), BO_OrAssign);
    bool IsSame = Test.Bits ? constantBits(*Value, Context) == Test.Bits
                            : areWrittenAlike(*Value, *Test.Mask, Context);
    return IsSame ? std::optional(Operator == BO_OrAssign) : std::nullopt;
  }

  /// Whether nothing is done between a read into a variable and its test, other
  /// than on some condition. Code that saves a setting, and restores it if it
  /// was on, does its work there.
  bool isFresh(const FlagTest &Test, const Expr &Condition) {
    if (!Test.HeldIn)
      return true;
    size_t End = spanOf(&Condition).Begin;
    const Expr *Filled = Test.HeldIn->getInit();
    for (const Expr *Name : Body.referencesTo(Owner, *Test.HeldIn))
      if (const Expr *Assignment = assignmentTo({&Owner, Name}, Body);
          Assignment && spanOf(Name).Begin < End)
        Filled = Assignment;
    ArrayRef<Statement> All = Body.statementsOf(Owner);
    for (size_t I = spanOf(Filled).End; I < End; ++I) {
      const auto *E = dyn_cast<Expr>(All[I].S);
      std::optional<Access> Use = E ? accessAt({&Owner, E}) : std::nullopt;
      if (isa<CallExpr>(All[I].S) ||
          (Use && Use->Does != Access::Read &&
           Use->Object->getType().isVolatileQualified()))
        return false;
      if (const auto *If = dyn_cast<IfStmt>(All[I].S);
          If && !spanOf(If).contains(End)) {
        // `if (was_on) stop();` is the same work, on the same condition.
        if (If->getCond() &&
            areWrittenAlike(*If->getCond(), Condition, M.context()))
          return false;
        I = spanOf(If).End - 1;
      }
    }
    return true;
  }

  const Decl &Owner;
  Model &M;
  Code &Body;
  /// In the order of the text.
  SmallVector<Access> Writes;
  llvm::DenseMap<const Stmt *, Span> Spans;
};

} // namespace

static void addOtherWrite(const Access &Write, RegisterHabits &Out, Model &M) {
  std::optional<uint64_t> Value = constantBits(*Write.Value, M.context());
  if (const FieldDecl *BitField = Write.Object->getSourceBitField()) {
    Out.Changed |= maskInRegister(*BitField);
    Out.Cleared |= Value.value_or(0) ? 0 : maskInRegister(*BitField);
  } else if (std::optional<WriteBack> Update = findWriteBack(Write, 0, M)) {
    uint64_t Named = Update->Cleared | Update->Set;
    Out.Changed |= Named ? Named : ~uint64_t(0);
    // An unknown mask leaves it open which bits are cleared.
    Out.Cleared |= Update->IsSure || Named ? Update->Cleared : ~uint64_t(0);
  } else {
    Out.Changed |= Value.value_or(~uint64_t(0));
  }
}

Habits findHabits(ArrayRef<const Decl *> Owners, Model &M) {
  Habits Found;
  llvm::DenseSet<const Expr *> Paired;
  for (const Decl *Owner : Owners)
    Pairing(*Owner, M).run(Found, Paired);
  if (Found.empty())
    return Found;
  for (const Decl *Owner : Owners)
    for (const Access &Write : volatileWritesOf(*Owner, M))
      if (auto Known = Found.find(registerNameOf(Write, M).key());
          Known != Found.end() && !Paired.contains(Write.Operation.E))
        addOtherWrite(Write, Known->second, M);
  return Found;
}

} // namespace clang::embedded_align
