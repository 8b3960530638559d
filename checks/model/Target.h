// The core that a function is built for, and what it does with an address that
// is not aligned.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_TARGET_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_TARGET_H

#include "checks/model/Model.h"
#include "clang/AST/Type.h"
#include "llvm/Support/Alignment.h"
#include <string>

namespace clang::embedded_align {

/// What an instruction does when its address lacks the alignment it needs.
enum class Misaligned {
  Faults,
  /// The core drops the low address bits, and may rotate what it loaded.
  WrongData,
  /// It depends on the implementation, or on how the core was set up.
  MayTrap,
};

struct Core {
  enum Family {
    Arm,
    AArch64,
    RiscV,
    Mips,
    Sparc,
    PowerPC,
    Xtensa,
    Msp430,
    Avr,
    Other
  };
  enum VectorUnit { NoVectors, Neon, Helium };

  Family Is = Other;
  /// For messages: "cortex-m0", or "a core such as cortex-m0".
  std::string Name;
  /// The code is not built for a strict core, but is judged as if it were.
  bool IsStandIn = false;
  /// The code is built for a PC, so it says nothing of the real core.
  bool IsDesktop = false;

  /// Even an ordinary load or store needs its alignment.
  bool IsStrict = true;
  Misaligned OnMisaligned = Misaligned::MayTrap;
  /// Whether the compiler splits an access that it knows to be under-aligned.
  bool ClangSplits = true;
  bool GccSplits = true;

  /// The widest integer that one access moves, in bytes.
  unsigned WordBytes = 4;
  /// The widest floating-point value that the FPU loads; 0 without one.
  unsigned FloatBytes = 0;
  /// The widest one that Arm's FPU also works on, and so converts integers to.
  unsigned FloatArithmeticBytes = 0;
  /// A unit with loads and stores that need their elements aligned.
  VectorUnit Vectors = NoVectors;
  /// The width of a peripheral register, unless something says otherwise.
  unsigned BusBytes = 4;
  /// The alignment that ldrd, ldm and their kin need; 1 if there are none, or
  /// they need none. The optimiser merges adjacent words into them, unless
  /// those are volatile, so this matters where IsStrict is false too.
  llvm::Align MultiWordAlignment = llvm::Align(1);

  /// The address space has the layout that Arm fixes for Cortex-M.
  bool IsCortexM = false;
  /// ARMv6-M or ARMv8-M Baseline.
  bool IsBaseline = false;
  /// Arm's instructions of 16 bits are in use, with or without those of 32.
  bool IsThumb = false;
  /// MIPS has lwl, lwr and their kin, but not in MIPS16 or from release 6 on.
  bool HasPartialWords = false;

  bool splits(Compiler By) const {
    return By == Compiler::Gcc ? GccSplits : ClangSplits;
  }

  /// Whether the FPU moves a value in one access. Arm's vldr of a double is
  /// two on the bus.
  bool movesFloatWhole(uint64_t Bytes, llvm::Align Alignment) const {
    return Is != Arm && Bytes <= FloatBytes && Alignment >= Bytes;
  }
};

class Target {
public:
  explicit Target(Model &M);

  /// The core of the unit as a whole.
  const Core &core() const { return Default; }

  /// The core of \p Owner, which a `target` attribute can make stricter.
  const Core &coreOf(const Decl *Owner);

  /// The alignment below which an access to a \p Scalar in \p Owner can go
  /// wrong, when the compiler believes the address to be aligned.
  llvm::Align alignmentNeeded(QualType Scalar, const Decl *Owner);

  /// Whether \p Owner goes through the optimiser.
  bool optimises(const Decl *Owner) const;

  /// Whether the optimiser may give \p Owner vector instructions.
  bool vectorises(const Decl *Owner) const;

  /// Whether a loop of \p Owner whose count is not a constant may be unrolled,
  /// or replaced by a copy that trusts its alignment.
  bool widensLoops(const Decl *Owner) const;

  /// Whether Clang gives up any speed to make \p Owner small, as under -Oz.
  bool minimisesSize(const Decl *Owner) const;

  /// The size of \p Type in bytes on the core that messages name. A desktop's
  /// pointers and longs are twice as wide as a microcontroller's.
  uint64_t sizeOf(QualType Type) const;

private:
  Model &M;
  Core Default;
  llvm::DenseMap<const Decl *, std::unique_ptr<Core>> Overridden;
};

} // namespace clang::embedded_align

#endif
