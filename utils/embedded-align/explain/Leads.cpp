#include "utils/embedded-align/explain/Leads.h"
#include "checks/model/Calls.h"
#include "checks/model/Types.h"
#include "checks/model/UsedCode.h"
#include "checks/model/device/rules/Copies.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/model/lowering/NeededAlignment.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/pointer/Conversions.h"
#include "checks/model/program/Placement.h"
#include "checks/model/program/ShardWriter.h"
#include "checks/program/Suppliers.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/AddressNotes.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::Align;
using llvm::formatv;

namespace clang::embedded_align::tool {

static std::string fixFor(const Address &A, Align Required) {
  const Origin &From = *A.From;
  if (const Step *Member = Misalignment{A, Certainty::Possible}.packedMember())
    return formatv("use the packed member '{0}' through its struct, and not "
                   "through a pointer to it",
                   Member->Decl->getDeclName());
  bool BaseWouldDo = commonAlignment(A.Stride, A.Offset) >= Required;
  if (From.Is == Origin::Object && From.Decl && BaseWouldDo)
    return isLinkerSymbol(From) || isLinkedLabel(From)
               ? formatv(
                     "put '. = ALIGN({0});' before '{1}' in the linker script",
                     Required.value(), From.Decl->getDeclName())
                     .str()
               : formatv("declare '{1}' with '__attribute__((aligned({0})))'",
                         Required.value(), From.Decl->getDeclName())
                     .str();
  return "copy the bytes with 'memcpy' through a byte pointer, or access them "
         "through a type with '__attribute__((aligned(1)))'";
}

static std::string originName(const Origin &From) {
  if (From.Decl && From.Decl->getDeclName())
    return From.Is == Origin::Object
               ? formatv("'{0}'", From.Decl->getDeclName()).str()
               : supplierName(*From.Decl);
  return From.Is == Origin::Constant ? "a constant" : "this expression";
}

/// \p Later is what happens to \p Start after it has left the expression \p At.
static Lead leadOf(const Address &Start, Site At, const Journey &Later,
                   Model &M) {
  const SourceManager &SM = M.context().getSourceManager();
  Align Required = Later.Needs.required(), Stride(uint64_t(1) << Later.Stride);
  Address A = atAccess(Start, Later.Needs);
  if (Stride < Required) {
    A.Bits = A.Bits.trunc(Later.Stride).anyext(64);
    A.Stride = A.Recent.Stride = std::min(A.Stride, Stride);
    A.IsExact = false;
  }
  Lead Found;
  if (std::optional<Address> Linked = asLinked(A, M)) {
    Found.Start = linkedOrigin(A, M);
    Found.IsAlignedInImage = Linked->alignment() >= Required;
    if (Linked->isMisaligned(Required))
      A = *Linked;
  }
  Demand Asked{At, {}, Required, Required};
  Asked.Elsewhere = &Later.Needs;
  Found.Is = levelOf(A, Asked, M);
  std::string Verdict = shortfall(A, Required, /*Always=*/true);
  if (A.alignment() >= Required)
    Verdict = formatv("the address is a multiple of {0}{1}", Required.value(),
                      A.WasTested ? ", as a test on the way shows"
                      : A.From->Is == Origin::Pointer
                          ? " if that pointer is as aligned as its type"
                          : "");
  Found.Summary = formatv("from {0}, {1}", originName(*A.From), Verdict);
  if (Found.Is)
    Found.Fix = fixFor(A, Required);

  Finding Trail{};
  addTrail(Trail, A, Required, M);
  size_t OfOrigin = Trail.Notes.size() - stepNotes(A).size();
  Found.Onward = {Later.Needs, uint8_t(Log2(std::min(A.Stride, Stride)))};
  Found.Onward.Needs.Offset = A.Offset;
  for (auto [Index, N] : llvm::enumerate(Trail.Notes))
    (Index < OfOrigin ? Found.Origin : Found.Onward.Steps)
        .push_back(
            {Place::of(N.Where.isValid() ? N.Where : At.E->getExprLoc(), SM),
             N.Message});
  llvm::append_range(Found.Onward.Steps, Later.Steps);

  Source Shape = shapeOf(A);
  Found.Onward.Needs.Through = std::max(Shape.Through, Later.Needs.Through);
  if (Shape.Is == Source::Object)
    Found.From =
        M.get<Outside>().keyOf(Entity::in(*A.From->Decl, Entity::Itself));
  else if (!A.WasTested && !A.WasRounded)
    Found.From = M.get<Outside>().keyOf(A.From->Supplier);
  return Found;
}

namespace {

/// An expression of the line whose address has to be aligned.
struct Suspect {
  /// Those of the first kind that the line has are traced.
  enum Kind { Accessed, Passed, Converted };

  Kind Is;
  Site At;
  /// At is a pointer to the object, and not the object.
  bool IsPointer;
  Access::Kind Does;
  std::string Subject;
};

} // namespace

static void addCandidates(Site Operation, const Question &Asked, Model &M,
                          std::vector<Suspect> &Out) {
  const ASTContext &Context = M.context();
  if (std::optional<Access> Use = accessAt(Operation)) {
    Out.push_back({Suspect::Accessed, Use->object(), false, Use->Does,
                   formatv("{0} {1}", actionText(Use->Does),
                           quoted(Use->Object->getType().getUnqualifiedType(),
                                  Context))});
    // C++ has no read of its own for the right side of a struct assignment.
    if (isa<CallExpr>(Operation.E) && Use->Value && Use->Value->isGLValue())
      Out.push_back({Suspect::Accessed, Operation.at(Use->Value), false,
                     Access::Read, "the source of the copy"});
  } else if (const auto *Atomic = dyn_cast<AtomicExpr>(Operation.E)) {
    Out.push_back({Suspect::Accessed, Operation.at(Atomic->getPtr()), true,
                   Access::Modify, "the atomic operation"});
  } else if (Invocation Call = calleeOf(*Operation.E); Call.Callee) {
    SmallVector<Access, 2> Copied = accessesOfLibraryCall(Operation);
    for (const Access &Use : Copied)
      Out.push_back({Suspect::Accessed, Use.object(), true, Use.Does,
                     formatv("what '{0}' {1}", Call.Callee->getDeclName(),
                             Use.Does == Access::Read ? "reads" : "writes")});
    for (const Expr *Argument :
         Copied.empty() ? Call.Arguments : ArrayRef<const Expr *>())
      if (Argument->getType()->isObjectPointerType())
        Out.push_back(
            {Asked.IsCall ? Suspect::Accessed : Suspect::Passed,
             Operation.at(Argument), true, Access::Modify,
             formatv("the argument of '{0}'", Call.Callee->getDeclName())});
  } else if (const Expr *Operand = convertedOperand(*Operation.E, M.context());
             Operand && Operation.E->isPRValue()) {
    Out.push_back(
        {Suspect::Converted, Operation, true, Access::Modify,
         "the conversion to " + quoted(Operation.E->getType(), Context)});
  }
}

static std::vector<Suspect> candidatesAt(const Question &Asked, Model &M) {
  const SourceManager &SM = M.context().getSourceManager();
  auto Spans = [&](SourceRange Range) {
    CharSourceRange Written = SM.getExpansionRange(Range);
    Remark First = M.get<Outside>().remarkAt(Written.getBegin());
    return First.File == Asked.Where.File && First.Line <= Asked.Where.Line &&
           Asked.Where.Line <= SM.getExpansionLineNumber(Written.getEnd());
  };
  std::vector<Suspect> All;
  for (const Decl *Owner : M.get<UsedCode>().all())
    if (Spans(Owner->getSourceRange()))
      for (const Expr *Operation : M.get<Code>().operationsOf(*Owner))
        if (Spans(Operation->getSourceRange()))
          addCandidates({Owner, Operation}, Asked, M, All);
  return All;
}

/// The alignment that the compiler takes \p C to have.
static Align trustedIn(const Suspect &C, const ASTContext &Context) {
  const Expr &E = C.IsPointer && C.At.E->getType()->isVoidPointerType()
                      ? *C.At.E->IgnoreParenImpCasts()
                      : *C.At.E;
  QualType Type = objectType(E);
  if (Type.isNull())
    return Align(1);
  Align Typed = alignmentOf(Type, Context);
  return C.IsPointer
             ? Typed
             : std::min(Typed, assumedAlignment(E, Context).alignment());
}

static std::string needText(const Suspect &C, Align Trusted, Model &M) {
  const auto &On = M.get<Target>().coreOf(C.At.Owner);
  if (Trusted == 1)
    return "needs no alignment, as the compiler assumes none";
  std::string Text =
      formatv("is taken by the compiler to be aligned to {0}", Trusted.value());
  QualType Type = objectType(*C.At.E);
  if (Type.isNull() || !hasLayout(Type))
    return Text;
  Align Needed =
      std::min(Trusted, M.get<NeededAlignment>().of(Type, C.At.Owner));
  if (Needed > 1)
    return formatv("needs {0}-byte alignment on {1}", Needed.value(), On.Name);
  return formatv(
      "{0}; a plain access takes any address on {1}, so 'check' reports only "
      "one that is known to be wrong, or that a stricter instruction may get",
      Text, On.Name);
}

static TracedAccess trace(const Suspect &C, const Question &Asked, Model &M) {
  Align Trusted = trustedIn(C, M.context());
  Align Required = Asked.Moves ? Align(Asked.Moves->Alignment) : Trusted;
  // A wider instruction serves the object's neighbours too, or another part of
  // the line, so it need not start where the object does.
  if (!C.IsPointer)
    Required = std::min(Required, Trusted);
  TracedAccess Traced{
      {Place::of(C.At.E->getExprLoc(), M.context().getSourceManager()),
       Asked.Moves && Required > 1 ? C.Subject
                                   : C.Subject + " " + needText(C, Trusted, M)},
      {}};
  if (Required == 1)
    return Traced;
  Journey None;
  None.Needs.Required = None.Needs.Needed = Log2(Required);
  None.Needs.As = Demand{C.At, objectType(*C.At.E), Required, Required}.usage();
  None.Needs.IsSure = true;
  for (const Address &A :
       M.get<AddressAnalysis>().of(C.At, [&](const Address &Next) {
         return Next.alignment() < Required;
       }))
    Traced.Leads.push_back(leadOf(A, C.At, None, M));
  return Traced;
}

std::vector<TracedAccess> traceLine(const Question &Asked, Model &M) {
  std::vector<Suspect> All = candidatesAt(Asked, M);
  // Each test narrows the choice, unless it would leave nothing.
  auto Prefer = [&](llvm::function_ref<bool(const Suspect &)> Test) {
    if (llvm::any_of(All, Test))
      llvm::erase_if(All, [&](const Suspect &C) { return !Test(C); });
  };
  if (!Asked.IsCall)
    Prefer([&](const Suspect &C) { return trustedIn(C, M.context()) > 1; });
  Prefer([](const Suspect &C) { return C.Is == Suspect::Accessed; });
  Prefer([](const Suspect &C) { return C.Is == Suspect::Converted; });
  if (Asked.Moves)
    Prefer([&](const Suspect &C) {
      return C.Does == Access::Modify ||
             (C.Does == Access::Read ? Asked.Moves->Loads
                                     : Asked.Moves->Stores);
    });
  std::vector<TracedAccess> Traced;
  Traced.reserve(All.size());
  for (const Suspect &C : All)
    Traced.push_back(trace(C, Asked, M));
  return Traced;
}

void traceSupplies(ArrayRef<Handoff> Handoffs, Model &M,
                   MutableArrayRef<TracedAccess> Accesses) {
  auto &Addresses = M.get<LocalAddresses>();
  auto Plain = [](const Address &) { return false; };
  for (const Decl *Owner : M.get<UsedCode>().all())
    forEachSupply(*Owner, M, [&](const Handover &H, Key Own) {
      Site At{Owner, H.subject()};
      for (const auto &[What, Onward, Position] : Handoffs)
        if (What->Site == Own)
          for (const Address &A : H.isStore() ? Addresses.storedBy(At, Plain)
                                              : Addresses.asPointer(At, Plain))
            if (shapeOf(A).Is == What->From.Is && A.Offset == What->From.Offset)
              Accesses[Position].Leads.push_back(leadOf(A, At, Onward, M));
    });
}

} // namespace clang::embedded_align::tool
