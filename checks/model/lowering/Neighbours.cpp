#include "checks/model/lowering/Neighbours.h"
#include "checks/model/Inlining.h"
#include "checks/model/Types.h"
#include "checks/model/lowering/AddressSum.h"
#include "clang/AST/ASTContext.h"
#include <set>

namespace clang::embedded_align {
namespace {

/// The calls that are looked through, for one access or one function.
constexpr unsigned MaxCalls = 256;
constexpr unsigned LongestRun = 4;

uint64_t sizeOfObject(const Access &Use, Model &M) {
  return sizeOf(Use.Object->getType(), M.context()).value_or(0);
}

/// No access is moved past a call that is not inlined, or past a volatile
/// access that may alias it. This is the size of the objects that \p Effect
/// holds in place, where 1 stands for all, as a byte aliases anything.
std::optional<uint64_t> barrierAt(Site Effect, Model &M) {
  if (std::optional<Access> Use = accessAt(Effect))
    return Use->Object->getType().isVolatileQualified()
               ? std::optional(sizeOfObject(*Use, M))
               : std::nullopt;
  const auto *Call = dyn_cast<CallExpr>(Effect.E);
  if (Call && !Call->getBuiltinCallee() && !M.get<Inlining>().calleeOf(*Call))
    return 1;
  return std::nullopt;
}

/// The accesses of a function and of those that are inlined in it, in groups
/// whose members can be merged if they are adjacent.
class Groups {
public:
  Groups(const Decl &Owner, Model &M) : M(M) { collect({&Owner}, 0); }

  /// The longest run that the access \p Operation is in.
  unsigned runAround(const Expr &Operation) const {
    unsigned Longest = 1;
    for (const Member &Own : Members.lookup(&Operation)) {
      // `*p++` is spelled alike each time.
      size_t Run = Own.Steps ? Own.Group->size() : 1;
      for (uint64_t Step : {Own.Size, -Own.Size})
        for (uint64_t Next = Own.Constant + Step;
             Run < LongestRun && Own.Group->find(Next) != Own.Group->end();
             Next += Step)
          ++Run;
      Longest = std::max<size_t>(Longest, std::min<size_t>(Run, LongestRun));
    }
    return Longest;
  }

  /// Whether the code works out the address \p Bytes past \p At.
  bool computes(const AddressSum &At, uint64_t Bytes) const {
    return Computed.count({At.Terms, At.Constant + Bytes});
  }

private:
  struct Member {
    /// The constants of the addresses in its group.
    const std::multiset<uint64_t> *Group;
    uint64_t Constant, Size;
    bool Steps;
  };

  /// The barriers so far, for objects of each size.
  using Barriers = std::map<uint64_t, unsigned>;

  void add(const Access &Use, const InlinedCall &In) {
    AddressSum At = M.get<AddressSums>().of(*Use.Object, In);
    uint64_t Size = sizeOfObject(Use, M);
    for (bool Writes : {false, true}) {
      if (Use.Does == (Writes ? Access::Read : Access::Write))
        continue;
      Barriers &Passed = Writes ? ForStores : ForLoads;
      auto &Group = All[{At.Terms, Size, Writes, Passed[1] + Passed[Size]}];
      Group.insert(At.Constant);
      Members[Use.Operation.E].push_back(
          {&Group, At.Constant, Size, At.stepsBy(Size) || At.stepsBy(-Size)});
    }
  }

  void visit(const Stmt &S, const InlinedCall &In, unsigned Depth) {
    const auto *E = dyn_cast<Expr>(&S);
    if (isa<BreakStmt, ContinueStmt, GotoStmt, WhileStmt, ForStmt>(S) ||
        (isa<ReturnStmt>(S) && !In.Call)) {
      ++ForLoads[1];
      ++ForStores[1];
    }
    if (!E || E->containsErrors())
      return;
    std::optional<Access> Use = accessAt({In.Owner, E});
    if (std::optional<uint64_t> Size = barrierAt({In.Owner, E}, M)) {
      ForLoads[*Size] += !Use || Use->Does != Access::Read;
      ++ForStores[*Size];
    } else if (Use) {
      if (!isa<DeclRefExpr>(Use->Object))
        add(*Use, In);
    } else if (isa<BinaryOperator, UnaryOperator>(E)) {
      if (E->getType()->isPointerType() && E->isPRValue()) {
        AddressSum At = M.get<AddressSums>().of(*E, In);
        Computed.insert({At.Terms, At.Constant});
      }
    } else if (const FunctionDecl *Callee = M.get<Inlining>().calleeOf(*E);
               Callee && Depth < Inlining::MaxDepth && Budget) {
      --Budget;
      collect({Callee, cast<CallExpr>(E), &In}, Depth + 1);
    }
  }

  /// Visits the statements as they run: each after its operands.
  void collect(const InlinedCall &In, unsigned Depth) {
    SmallVector<const Stmt *> Open;
    auto CloseUpTo = [&](const Stmt *Parent) {
      while (!Open.empty() && Open.back() != Parent)
        visit(*Open.pop_back_val(), In, Depth);
    };
    for (const Statement &Next : M.get<Code>().statementsOf(*In.Owner)) {
      CloseUpTo(Next.Parent);
      Open.push_back(Next.S);
    }
    CloseUpTo(nullptr);
  }

  Model &M;
  unsigned Budget = MaxCalls;
  Barriers ForLoads, ForStores;
  /// By the terms of the address, the size, the direction, and the barriers
  /// that come before.
  std::map<std::tuple<uint64_t, uint64_t, bool, unsigned>,
           std::multiset<uint64_t>>
      All;
  llvm::DenseMap<const Expr *, SmallVector<Member, 1>> Members;
  std::set<std::pair<uint64_t, uint64_t>> Computed;
};

/// The barriers in each loop of a function.
struct LoopBarriers {
  LoopBarriers(const Decl &Owner, Model &M) {
    auto &Body = M.get<Code>();
    for (const Expr *Effect : Body.effectsOf(Owner))
      if (std::optional<uint64_t> Size = barrierAt({&Owner, Effect}, M))
        Sizes.insert({Body.loopAround({&Owner, Effect}), *Size});
  }

  std::set<std::pair<const Stmt *, uint64_t>> Sizes;
};

/// Whether \p S is in a loop whose rounds can be done side by side, as far as
/// objects of \p Size go.
bool isInOverlappingLoop(Site S, uint64_t Size, Model &M) {
  const Stmt *Loop = M.get<Code>().loopAround(S);
  if (!Loop)
    return false;
  const auto &Sizes = M.about<LoopBarriers>(*S.Owner).Sizes;
  return !Sizes.count({Loop, 1}) && !Sizes.count({Loop, Size});
}

/// Whether \p Loop is a `for` that compares its counter with a constant.
bool isCounted(const Stmt *Loop, const ASTContext &Context) {
  const auto *For = dyn_cast_or_null<ForStmt>(Loop);
  const auto *Test =
      dyn_cast_or_null<BinaryOperator>(For ? For->getCond() : nullptr);
  return Test && !Test->containsErrors() &&
         Test->getRHS()->isEvaluatable(Context);
}

/// Looks around \p Use once the calls that follow it in \p Chain are inlined.
void search(const Access &Use, ArrayRef<Site> Chain, Neighbourhood &Found,
            Model &M) {
  InlinedCall Frames[Inlining::MaxDepth + 1];
  for (size_t I = 0; I < Chain.size(); ++I)
    Frames[I] =
        I + 1 == Chain.size()
            ? InlinedCall{Chain[I].Owner}
            : InlinedCall{Chain[I].Owner, cast<CallExpr>(Chain[I + 1].E),
                          &Frames[I + 1]};
  AddressSum At = M.get<AddressSums>().of(*Use.Object, Frames[0]);
  uint64_t Size = sizeOfObject(Use, M);
  if (any_of(Chain, [&](Site S) { return isInOverlappingLoop(S, Size, M); })) {
    Found.MovesInLoop |= At.Varies;
    Found.StepsInLoop |= At.stepsBy(Size) || At.stepsBy(-Size);
    Found.IsCounted |= any_of(Chain, [&](Site S) {
      return isCounted(M.get<Code>().loopAround(S), M.context());
    });
  }
  const Groups &Outermost = M.about<Groups>(*Chain.back().Owner);
  Found.Advances |= At.stepsBy(Size) || Outermost.computes(At, Size);
  Found.Run = std::max(Found.Run, Outermost.runAround(*Use.Operation.E));
}

void searchCallers(const Access &Use, SmallVectorImpl<Site> &Chain,
                   unsigned &Budget, Neighbourhood &Found, Model &M) {
  search(Use, Chain, Found, M);
  if (Chain.size() > Inlining::MaxDepth)
    return;
  for (Site Call : M.get<Inlining>().callsTo(*Chain.back().Owner)) {
    if (!Budget)
      return;
    --Budget;
    Chain.push_back(Call);
    searchCallers(Use, Chain, Budget, Found, M);
    Chain.pop_back();
  }
}

} // namespace

Neighbourhood neighbourhoodOf(const Access &Use, Model &M) {
  Neighbourhood Found;
  SmallVector<Site, Inlining::MaxDepth + 1> Chain = {Use.Operation};
  unsigned Budget = MaxCalls;
  searchCallers(Use, Chain, Budget, Found, M);
  return Found;
}

} // namespace clang::embedded_align
