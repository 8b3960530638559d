#include "checks/program/Suppliers.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/model/Calls.h"
#include "checks/model/Definitions.h"
#include "checks/model/Types.h"
#include "checks/model/UsedCode.h"
#include "checks/model/address/Arithmetic.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/program/ShardWriter.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/Remedies.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {
namespace {

/// The functions and variables whose code the file has.
struct OwnCode {
  explicit OwnCode(Model &M) {
    for (const Decl *Owner : M.get<UsedCode>().all())
      Keys.insert(M.get<Outside>().keyOf(
          Entity::in(*cast<ValueDecl>(Owner), Entity::Itself)));
  }

  llvm::DenseSet<Key> Keys;
};

} // namespace

Address atAccess(Address A, const Claim &What) {
  A.Bits = applyOperator(
      BO_Add, A.Bits,
      llvm::KnownBits::makeConstant(llvm::APInt(64, What.Offset)), {});
  A.Offset += What.Offset;
  A.Recent.Offset += What.Offset;
  A.Claimed = commonAlignment(A.Claimed, What.Offset);
  // The offsets of a field's other stores belong to other moments.
  if (What.Through != Passage::Calls)
    A.Recent = {};
  A.IsDoubtful |= !What.IsSure;
  return A;
}

/// Whether the constants of the call \p H keep the access from being made.
static bool isRuledOut(const Claim &What, const Handover &H, const Decl &Owner,
                       Model &M) {
  return H.To.isArgument() &&
         llvm::any_of(What.Only, [&](const ArgumentRange &Only) {
           ArrayRef<const Expr *> Arguments = calleeOf(*H.Operation).Arguments;
           std::optional<int64_t> Value;
           if (Only.Slot && Only.Slot <= Arguments.size())
             Value = M.get<LocalAddresses>()
                         .trace({&Owner, Arguments[Only.Slot - 1]})
                         .Value;
           return Value && !Only.contains(*Value);
         });
}

static Verdict judgeFor(const Claim &What, const Handover &H, const Decl &Owner,
                        Model &M) {
  Site Value{&Owner, H.subject()};
  Demand Asked{Value, {}, What.required(), What.needed()};
  Asked.DefersToClaims = !What.IsBeyondType;
  Asked.Elsewhere = &What;
  auto &Addresses = M.get<LocalAddresses>();
  Verdict Found = judge(
      [&](AddressAnalysis::Interest Matters) {
        auto MattersThere = [&](const Address &A) {
          return Matters(atAccess(A, What));
        };
        AddressSet All = H.isStore() ? Addresses.storedBy(Value, MattersThere)
                                     : Addresses.asPointer(Value, MattersThere);
        for (Address &A : All)
          A = atAccess(A, What);
        return All;
      },
      Asked, M);
  Found.revise(
      [&](const Misalignment &Fault) {
        // A cast that is known to be wrong has its finding on every core.
        bool IsReported = Fault.At.isMisaligned(Asked.Required) &&
                          Fault.At.Claimed >= Asked.Required;
        bool IsMarker =
            isNoAddress(Fault.At, Asked) &&
            (Fault.At.IsTagged || !What.IsSure || What.As.Is == Usage::Nothing);
        return Fault.Is == Certainty::Assumed || IsReported || IsMarker
                   ? std::nullopt
                   : std::optional(Fault.Is);
      },
      Asked.Required);
  return Found;
}

static Harm harmOf(const Claim &What, const Address &At, Model &M) {
  if (What.As.Is == Usage::Buffer)
    return Harm::WrongData;
  if (What.As.Is == Usage::Nothing)
    return Harm::Stops;
  return harmOf(At, What.needed(), What.As.IsRegister, M.get<Target>().core());
}

static Finding describe(const Claim &What, const Verdict &Found,
                        SourceLocation Where, Model &M) {
  const auto &[At, Is] = Found.Faults.front();
  Finding F{Where, Is,
            sentence(What.Subject,
                     shortfall(At, What.required(), Found.AlwaysFaults),
                     What.Outcome)};
  addTrail(F, At, What.required(), M);
  for (const Remark &Step : What.Trail)
    F.Notes.push_back({M.get<Outside>().locate(Step), Step.Message});
  // Aligning a buffer does not make it fill its last cache line.
  if (What.As.Is != Usage::Buffer ||
      (!At.From->Type.isNull() &&
       isAligned(What.required(),
                 sizeOf(At.From->Type, M.context()).value_or(1))))
    alignVariables(Found.Faults, What.required(), M, F);
  adviseAligning(F, Found.Faults.front(), What.required(), harmOf(What, At, M),
                 M);
  Demand Asked{{}, {}, What.required(), What.needed()};
  Asked.Elsewhere = &What;
  if (!What.Remedy.empty())
    adviseAccessing(F, At, Asked,
                    {M.get<Outside>().locate(What.Trail.back()), What.Remedy},
                    M);
  return F;
}

using Reporter = llvm::function_ref<void(const std::string &, const Finding &)>;

/// Reports the surest, and then the strictest, of the claims that \p H breaks.
static void inspect(const Handover &H, Key Site, const Decl &Owner, Model &M,
                    Reporter Report) {
  auto &Program = M.get<Outside>();
  const Claim *Worst = nullptr;
  Verdict Kept;
  for (Key Of : {Program.keyOf(H.To), Site}) {
    const Fact *Known = Program.find(Of);
    if (!Known || !carriesAddress(H))
      continue;
    for (const Claim &What : Known->Claims) {
      if ((What.Home && M.get<OwnCode>().Keys.contains(What.Home)) ||
          isRuledOut(What, H, Owner, M))
        continue;
      Verdict Found = judgeFor(What, H, Owner, M);
      if (!Found.Faults.empty() &&
          (!Worst || std::pair(Found.Faults.front().Is, What.Required) >
                         std::pair(Kept.Faults.front().Is, Worst->Required))) {
        Worst = &What;
        Kept = std::move(Found);
      }
    }
  }
  if (Worst)
    Report(
        Worst->Check,
        describe(
            *Worst, Kept,
            (H.Value ? H.Value : H.Operation)->IgnoreParenCasts()->getExprLoc(),
            M));
}

/// Reports a definition that is less aligned than another file declares it.
static void inspect(const VarDecl &Variable, Model &M, Reporter Report) {
  auto &Program = M.get<Outside>();
  const Fact *Known =
      Program.find(Program.keyOf(Entity::in(Variable, Entity::Itself)));
  Origin From{Origin::Object, &Variable, nullptr, Variable.getType(),
              declaredAlignment(Variable)};
  if (!Known || Known->Claims.empty())
    return;
  const Claim &What = *llvm::max_element(
      Known->Claims, [](auto &A, auto &B) { return A.Required < B.Required; });
  if (What.required() <= From.Alignment)
    return;
  Verdict Found;
  Found.Faults.push_back({Address(&From), Certainty::Possible});
  Report(What.Check, describe(What, Found, Variable.getLocation(), M));
}

void findAtSuppliers(Model &M, Reporter Report) {
  const SourceManager &SM = M.context().getSourceManager();
  for (const Decl *Owner : M.get<UsedCode>().all())
    if (!SM.isInSystemHeader(Owner->getLocation()))
      forEachSupply(*Owner, M, [&](const Handover &H, Key Site) {
        inspect(H, Site, *Owner, M, Report);
      });
  for (const VarDecl *Variable : findGlobals(M.context()))
    if (Variable->isThisDeclarationADefinition() &&
        Variable->isExternallyVisible())
      inspect(*Variable, M, Report);
}

} // namespace clang::embedded_align
