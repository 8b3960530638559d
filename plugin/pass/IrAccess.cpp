// Selects the accesses of a module that are worth asking the back end about.

#include "plugin/pass/IrAccess.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

/// The widest integer that is sure to move in one access. Its alignment tells a
/// register from a pair of them: AVR calls i16 legal, and aligns it to a byte.
static uint64_t wordSize(const DataLayout &DL) {
  unsigned Bits = DL.getLargestLegalIntTypeSizeInBits();
  return DL.getABIIntegerTypeAlignment(Bits ? Bits : DL.getPointerSizeInBits())
      .value();
}

/// Copied bytes have no type, so they take that of the widest integer that
/// fits.
static Align blockAlignment(uint64_t Width, const DataLayout &DL) {
  return Align(bit_floor(std::clamp<uint64_t>(Width, 1, wordSize(DL))));
}

/// Whether \p I only moves bytes. The optimiser turns the copy or the clearing
/// of a small struct into that of an integer, whose alignment the struct never
/// needed.
static bool movesBytes(const Instruction &I) {
  if (I.isVolatile() || I.isAtomic() || !I.getAccessType()->isIntegerTy())
    return false;
  if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *Stored = Store->getValueOperand();
    return isa<Constant>(Stored) ||
           (isa<LoadInst>(Stored) && movesBytes(*cast<LoadInst>(Stored)));
  }
  return all_of(I.users(), [&](const User *U) {
    const auto *Store = dyn_cast<StoreInst>(U);
    return Store && Store->getValueOperand() == &I;
  });
}

template <typename InstT>
static std::optional<IrAccess> typedAccess(const InstT &I, AccessKind Kind,
                                           Type *Ty, const DataLayout &DL) {
  TypeSize Width = DL.getTypeStoreSize(Ty);
  if (Width.isScalable() || Width.isZero())
    return std::nullopt;
  // An atomic instruction needs the alignment of its size, whatever the ABI.
  Align Natural =
      I.isAtomic() ? Align(PowerOf2Ceil(Width)) : DL.getABITypeAlign(Ty);
  if (Align Block = blockAlignment(Width, DL);
      I.getAlign() >= Block && movesBytes(I))
    Natural = std::min(Natural, Block);
  return IrAccess{
      &I, {Kind, Width, I.getAlign(), I.isVolatile(), I.isAtomic()}, Natural};
}

static std::optional<IrAccess> intrinsicAccess(const MemIntrinsic &I,
                                               const DataLayout &DL) {
  // With a variable length it is a call or a loop however it is aligned.
  const auto *Length = dyn_cast<ConstantInt>(I.getLength());
  if (!Length || Length->isZero())
    return std::nullopt;
  uint64_t Width = Length->getLimitedValue();

  AccessKind Kind = AccessKind::Memset;
  Align Alignment = I.getDestAlign().valueOrOne();
  if (const auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    Kind = isa<MemMoveInst>(I) ? AccessKind::Memmove : AccessKind::Memcpy;
    Alignment = std::min(Alignment, Copy->getSourceAlign().valueOrOne());
  }
  return IrAccess{&I,
                  {Kind, Width, Alignment, I.isVolatile(), false},
                  blockAlignment(Width, DL)};
}

/// Clang copies an under-aligned struct itself where the ABI wants arguments
/// aligned. On SPARC V8, Xtensa and MSP430 it leaves that to the back end.
static std::optional<IrAccess>
looseArgument(const CallBase &Call, unsigned Index, const DataLayout &DL) {
  MaybeAlign Stated = Call.getParamAlign(Index);
  if (!Stated || !Call.isByValArgument(Index))
    return std::nullopt;
  uint64_t Width = DL.getTypeAllocSize(Call.getParamByValType(Index));
  Align Natural = blockAlignment(Width, DL);
  if (*Stated >= Natural)
    return std::nullopt;
  return IrAccess{
      &Call, {AccessKind::Argument, Width, *Stated, false, false}, Natural};
}

static std::optional<IrAccess> accessOf(const Instruction &I,
                                        const DataLayout &DL) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return typedAccess(*Load, AccessKind::Load, Load->getType(), DL);
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return typedAccess(*Store, AccessKind::Store,
                       Store->getValueOperand()->getType(), DL);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return typedAccess(*Update, AccessKind::Update, Update->getType(), DL);
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return typedAccess(*Exchange, AccessKind::Update,
                       Exchange->getNewValOperand()->getType(), DL);
  if (const auto *Intrinsic = dyn_cast<MemIntrinsic>(&I))
    return intrinsicAccess(*Intrinsic, DL);
  // An instruction has one annotation, so a call's first copy stands for all.
  if (const auto *Call = dyn_cast<CallBase>(&I))
    for (unsigned Index : seq(Call->arg_size()))
      if (std::optional<IrAccess> Copy = looseArgument(*Call, Index, DL))
        return Copy;
  return std::nullopt;
}

/// Whether a device could see \p A arrive in parts even when it is aligned.
static bool mayOutgrowBus(const IrAccess &A, const DataLayout &DL) {
  if (!A.Shape.IsVolatile || A.Shape.IsAtomic)
    return false;
  if (A.Shape.isIntrinsic())
    return true;
  Type *Ty = A.Inst->getAccessType();
  return Ty->isVectorTy() || Ty->isAggregateType() ||
         A.Shape.Width > wordSize(DL) || !isPowerOf2_64(A.Shape.Width);
}

std::vector<IrAccess> findAccesses(const Module &M) {
  const DataLayout &DL = M.getDataLayout();
  std::vector<IrAccess> Accesses;
  for (const Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    for (const Instruction &I : instructions(F)) {
      std::optional<IrAccess> A = accessOf(I, DL);
      if (A && (A->isUnderAligned() || mayOutgrowBus(*A, DL)))
        Accesses.push_back(*A);
    }
  }
  return Accesses;
}

static void alignArguments(CallBase *Call) {
  for (unsigned Index : seq(Call->arg_size()))
    if (auto Copy = looseArgument(*Call, Index, Call->getDataLayout()))
      Call->addParamAttr(Index, Attribute::getWithAlignment(Call->getContext(),
                                                            Copy->Natural));
}

void alignNaturally(const IrAccess &A) {
  auto Raised = [&](MaybeAlign Stated) {
    return std::max(Stated.valueOrOne(), A.Natural);
  };
  TypeSwitch<Instruction *>(const_cast<Instruction *>(A.Inst))
      .Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(
          [&](auto *Typed) { Typed->setAlignment(Raised(Typed->getAlign())); })
      .Case([&](MemIntrinsic *Intrinsic) {
        Intrinsic->setDestAlignment(Raised(Intrinsic->getDestAlign()));
        if (auto *Copy = dyn_cast<MemTransferInst>(Intrinsic))
          Copy->setSourceAlignment(Raised(Copy->getSourceAlign()));
      })
      .Case<CallBase>(alignArguments);
}

} // namespace llvm::embedded_align
