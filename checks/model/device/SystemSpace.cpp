#include "checks/model/device/SystemSpace.h"
#include "checks/model/UsedCode.h"
#include "checks/model/device/CoreRegisters.h"
#include "checks/model/lowering/AccessPath.h"

namespace clang::embedded_align {

static bool isInside(uint64_t Address) {
  return Address >= SystemSpace::First && Address <= SystemSpace::Last;
}

SystemSpace::SystemSpace(Model &M) : M(M) {
  InUnit = llvm::any_of(M.get<UsedCode>().roots(), [&](const Decl *Root) {
    return !Root->isTemplated() && keeps(*Root);
  });
}

/// Whether \p S is a number in the space, or names one, or a pointer to it.
bool SystemSpace::isSystemConstant(const Stmt &S, unsigned Depth) {
  // Tables can point to one another in chains of any length.
  constexpr unsigned MaxDepth = 8;
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&S))
    return isInside(Literal->getValue().getLimitedValue());
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  if (!Name)
    return false;
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(Name->getDecl()))
    return isInside(Constant->getInitVal().getLimitedValue());
  const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
  const VarDecl *Global = Variable && Variable->isFileVarDecl()
                              ? Variable->getInitializingDeclaration()
                              : nullptr;
  return Global && Global->hasInit() && Depth < MaxDepth &&
         keeps(*Global, Depth + 1);
}

bool SystemSpace::keeps(const Decl &Owner, unsigned Depth) {
  if (auto [Entry, IsNew] = Known.try_emplace(&Owner); !IsNew)
    return Entry->second;
  auto &Body = M.get<Code>();
  auto Constants = count_if(Body.statementsOf(Owner), [&](Statement Next) {
    return isSystemConstant(*Next.S, Depth);
  });
  auto IsOnTheSpot = [&](const Expr *Effect) {
    std::optional<Access> Use = accessAt({&Owner, Effect});
    return Use && isInside(pathOf(*Use->Object, M.context())
                               .constantAddress(M.context())
                               .value_or(0));
  };
  bool Keeps =
      Constants && Constants > count_if(Body.effectsOf(Owner), IsOnTheSpot);
  return Known[&Owner] = Keeps;
}

bool canBeInCore(const SpelledAccess &A, Model &M) {
  if (!M.get<Target>().core().IsCortexM)
    return false;
  if (std::optional<uint64_t> At = A.Path.constantAddress(M.context()))
    return isInSystemControlSpace(*At);
  const FieldDecl *Member = A.Path.lastField();
  return (Member && namesCoreFlags(Member->getName())) ||
         M.get<SystemSpace>().isHandedAround(*A.Use.Operation.Owner);
}

} // namespace clang::embedded_align
