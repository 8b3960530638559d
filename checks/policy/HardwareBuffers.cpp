#include "checks/policy/HardwareBuffers.h"
#include "checks/model/Cell.h"
#include "checks/model/Target.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/address/Trail.h"
#include "checks/model/address/ValueGraph.h"
#include "checks/model/device/CoreRegisters.h"
#include "checks/model/program/Placement.h"
#include "checks/svd/Svd.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

using llvm::Align;

namespace clang::embedded_align {

// In the System Control Space of Cortex-M.
constexpr uint64_t VectorTableOffset = 0xE000ED08;
constexpr uint64_t FirstCacheOperation = 0xE000EF50,
                   LastCacheOperation = 0xE000EF78;
constexpr uint64_t InvalidateByAddress = 0xE000EF5C,
                   CleanInvalidateByAddress = 0xE000EF70;
/// A larger mask takes the page or the upper half of an address, and the rest
/// goes to another register.
constexpr uint64_t MaxMaskedAlignment = 1024;

/// VTOR has no bits below this: CMSIS puts TBLOFF at bit 8 on the Cortex-M0+,
/// and at bit 7 on every other core. The Cortex-M0 and M1 have no VTOR, so code
/// for them that writes it runs on an M0+.
static Align leastVectorAlignment(Model &M) {
  const TargetInfo &Built = M.context().getTargetInfo();
  return Align(Built.getTriple().getSubArch() == llvm::Triple::ARMSubArch_v6m &&
                       Built.getTargetOpts().CPU != "sc000"
                   ? 256
                   : 128);
}

/// The bytes of a vector table that the core can read. An array of \p Declared
/// bytes may have spare entries, or lack those of unused interrupts.
static uint64_t vectorBytes(uint64_t Declared, Model &M) {
  constexpr uint64_t CoreVectors = 16, MaxInterrupts = 496;
  const Svd *Device = M.settings().Device.get();
  if (Device && Device->InterruptCount &&
      Device->InterruptCount <= MaxInterrupts)
    return (CoreVectors + Device->InterruptCount) * 4;
  return std::max<uint64_t>(Declared, 1);
}

/// Fills in which buffer \p Found is about.
static void identify(BufferFault &Found, const ASTContext &Context) {
  const Address &A = Found.Fault.At;
  bool IsPart = false;
  for (const Step *S = A.Trail; S; S = S->Previous) {
    IsPart |= !Found.Buffer && S->Does == Step::Offset;
    if (!Found.Buffer && S->Does == Step::Member)
      Found.Buffer = S->Decl;
  }
  if (!Found.Buffer && A.From->Is == Origin::Object)
    Found.Buffer = A.From->Decl;
  if (Found.Buffer && !IsPart && !Found.Buffer->getType()->isIncompleteType())
    Found.Size = sizeOf(Found.Buffer->getType(), Context).value_or(0);
}

/// Whether the last cache line of \p Found can hold something else.
static bool sharesLastLine(const BufferFault &Found,
                           const ASTContext &Context) {
  uint64_t Padded = alignTo(Found.Size, Found.Required);
  const auto *Field = dyn_cast_or_null<FieldDecl>(Found.Buffer);
  if (Padded == Found.Size || !Field)
    return Padded != Found.Size;
  const RecordDecl *Record = Field->getParent();
  int64_t Start = offsetOf(*Field), End = Start + Padded;
  return Context.getASTRecordLayout(Record).getSize().getQuantity() < End ||
         any_of(
             Record->fields(),
             [&](const FieldDecl *Other) {
               return offsetOf(*Other) > Start && offsetOf(*Other) < End;
             });
}

/// Whether the source shows how \p From is placed. A linker script aligns what
/// it gives a section or a symbol of its own.
static bool isPlacedByCompiler(const BufferFault &Found) {
  const Origin &From = *Found.Fault.At.From;
  if (From.Is == Origin::Pointer)
    return Found.Buffer && Found.Buffer->getType()->isArrayType();
  if (From.Is == Origin::Allocation)
    return From.Alignment > 1;
  const auto *Variable = dyn_cast_or_null<VarDecl>(From.Decl);
  if (From.Is != Origin::Object || !Variable ||
      Variable->hasAttr<AlignedAttr>())
    return From.Is == Origin::Object;
  return !isLinkerSymbol(From) &&
         (Found.Is != BufferFault::VectorTable ||
          (Variable->hasDefinition() && !Variable->hasAttr<SectionAttr>()));
}

void HardwareBuffers::examine(BufferFault::Kind Is, Site Value, Align Required,
                              Faults &Out) {
  const ASTContext &Context = M.context();
  auto IsBuffer = [](const Address &A) { return A.From->Is != Origin::Opaque; };
  AddressAnalysis &Addresses =
      IsLocal ? M.get<LocalAddresses>() : M.get<AddressAnalysis>();
  for (Address A : Addresses.asPointer(Value, IsBuffer)) {
    if (A.NeedsUnseenWrite)
      continue;
    BufferFault Found{Is,       namedAt(A, Value.E),     nullptr, 0,
                      Required, {A, Certainty::Possible}};
    const Step *Mask = firstMask(A);
    if (Is == BufferFault::Masked) {
      if (!Mask || A.From->Is == Origin::Constant ||
          Mask->RoundsTo > MaxMaskedAlignment || roundsUp(*Mask))
        continue;
      Found.Required = Mask->RoundsTo;
    }
    // Rounding down moves the address off the buffer, and mends nothing.
    if (Mask && !roundsUp(*Mask) && A.From->Is != Origin::Constant)
      Found.Fault.At = A = before(*Mask, A);
    if (IsLocal) {
      if (A.alignment() < Found.Required)
        Out.push_back(Found);
      continue;
    }
    identify(Found, Context);
    if (Is == BufferFault::VectorTable)
      Found.Required = std::max(
          Required, Align(llvm::PowerOf2Ceil(vectorBytes(Found.Size, M))));

    if (std::optional<Address> Linked = asLinked(A, M);
        Linked && Linked->isMisaligned(Found.Required))
      Found.Fault.At = A = *Linked;
    if (A.isMisaligned(Found.Required)) {
      Found.Fault.Is = A.IsDoubtful ? Certainty::Possible : Certainty::Certain;
    } else if (!isPlacedByCompiler(Found)) {
      continue;
    } else if (A.alignmentGiven(A.From->Alignment) >= Found.Required) {
      if (Is != BufferFault::CacheStart || !sharesLastLine(Found, Context))
        continue;
      Found.Is = BufferFault::CacheEnd;
    }
    Out.push_back(Found);
  }
}

/// Whether \p E is made of a pointer, or of a number that is rounded down.
static bool showsAddress(const Expr &E, const ASTContext &Context,
                         unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  if (E.getType()->isPointerType())
    return true;
  const Expr *Inner = E.IgnoreParens();
  if (Depth == MaxDepth || Inner->isGLValue() ||
      !isa<CastExpr, BinaryOperator, ConditionalOperator, CallExpr>(Inner))
    return false;
  const auto *Mask = dyn_cast<BinaryOperator>(Inner);
  Expr::EvalResult Folded;
  if (Mask && Mask->getOpcode() == BO_And &&
      Mask->getRHS()->EvaluateAsInt(Folded, Context) &&
      Folded.Val.getInt().isNegatedPowerOf2() &&
      !Mask->getLHS()->IgnoreParenImpCasts()->getType().isVolatileQualified())
    return true;
  return any_of(drop_begin(Inner->children(), isa<CallExpr>(Inner)),
                [&](const Stmt *Child) {
                  return showsAddress(*cast<Expr>(Child), Context, Depth + 1);
                });
}

/// Most writes to registers have nothing to do with an address, and are ruled
/// out here without following any flow.
bool HardwareBuffers::mayBeAddress(const Access &Write) {
  if (showsAddress(*Write.Value, M.context()))
    return true;
  // Otherwise it can only have come by way of a variable.
  const Expr *Value = Write.Value->IgnoreParenCasts();
  if (isa<MemberExpr, ArraySubscriptExpr, UnaryOperator>(Value) ||
      Value->isEvaluatable(M.context()))
    return false;
  const Decl *Owner = Write.Operation.Owner;
  auto [Known, IsNew] = TakesAddresses.try_emplace(Owner);
  if (IsNew)
    Known->second =
        any_of(M.get<Code>().retypingsOf(*Owner), [](const Expr *E) {
          return isa<CastExpr>(E) &&
                 cast<CastExpr>(E)->getCastKind() == CK_PointerToIntegral;
        });
  return Known->second;
}

void HardwareBuffers::examineWrite(const Access &Write,
                                   const BufferRules &Rules, Faults &Out) {
  const ASTContext &Context = M.context();
  QualType Type = Write.Object->getType();
  if (!Write.Value || !isTracked(Type) || !isTracked(Write.Value->getType()) ||
      Context.getTypeSize(Type) < 16)
    return;
  bool IsCortexM =
      M.get<Target>().core().IsCortexM || M.get<Target>().core().IsDesktop;
  auto IsSystem = [&](uint64_t At) {
    At &= ~NonSecureAlias;
    return IsCortexM &&
           (At == VectorTableOffset ||
            (At >= FirstCacheOperation && At <= LastCacheOperation));
  };
  if (Expr::EvalResult Folded;
      !mayBeAddress(Write) &&
      !(Write.Object->EvaluateAsLValue(Folded, Context) &&
        !Folded.Val.getLValueBase() &&
        IsSystem(Folded.Val.getLValueOffset().getQuantity())))
    return;

  AddressSet Registers = M.get<AddressAnalysis>().of(Write.object());
  if (all_of(Registers, [](const Address &A) {
        return A.From->Is == Origin::Allocation ||
               (A.From->Is == Origin::Object && !isLinkerSymbol(*A.From));
      }))
    return;
  Site Value = Write.Operation.at(Write.Value);
  const Address &Register = Registers.front();
  uint64_t At = Register.From->Is == Origin::Constant && Register.IsExact
                    ? Register.Offset & ~NonSecureAlias
                    : 0;
  if (!IsSystem(At)) {
    if (Type->isIntegerType())
      examine(BufferFault::Masked, Value, Align(1), Out);
  } else if (At == VectorTableOffset) {
    examine(BufferFault::VectorTable, Value, leastVectorAlignment(M), Out);
  } else if (At == InvalidateByAddress || At == CleanInvalidateByAddress) {
    examine(BufferFault::CacheStart, Value, Rules.CacheLine, Out);
  }
}

void HardwareBuffers::examineCall(Site Call, const BufferRules &Rules,
                                  Faults &Out) {
  const auto *E = cast<CallExpr>(Call.E);
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || !E->getNumArgs())
    return;
  // CMSIS is often a system header, whose own writes are not looked at.
  if (Callee->getName() == "SCB_InvalidateDCache_by_Addr" ||
      Callee->getName() == "SCB_CleanInvalidateDCache_by_Addr")
    examine(BufferFault::CacheStart, Call.at(E->getArg(0)), Rules.CacheLine,
            Out);
  if (Rules.Functions.empty())
    return;
  auto Listed = Rules.Functions.find(Callee->getName());
  if (Listed == Rules.Functions.end())
    Listed = Rules.Functions.find(Callee->getQualifiedNameAsString());
  if (Listed != Rules.Functions.end())
    for (auto [Position, Alignment] : Listed->second)
      if (Position <= E->getNumArgs())
        examine(BufferFault::Listed, Call.at(E->getArg(Position - 1)),
                Alignment, Out);
}

SmallVector<BufferFault, 1>
HardwareBuffers::faultsAt(Site S, const BufferRules &Rules) {
  Faults Found;
  if (std::optional<Access> Write = accessAt(S))
    examineWrite(*Write, Rules, Found);
  else
    examineCall(S, Rules, Found);
  return Found;
}

} // namespace clang::embedded_align
