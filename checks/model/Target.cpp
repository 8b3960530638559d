#include "checks/model/Target.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/TargetParser/ARMTargetParser.h"

using llvm::Align;

namespace clang::embedded_align {

using Features = llvm::StringMap<bool>;

static void describeArm(const llvm::Triple &Triple, const Features &Has,
                        Core &C) {
  StringRef Arch = Triple.getArchName();
  unsigned Version = llvm::ARM::parseArchVersion(Arch);
  C.Is = Core::Arm;
  C.IsCortexM = llvm::ARM::parseArchProfile(Arch) == llvm::ARM::ProfileKind::M;
  C.IsBaseline = Triple.getSubArch() == llvm::Triple::ARMSubArch_v6m ||
                 Triple.getSubArch() == llvm::Triple::ARMSubArch_v8m_baseline;
  bool HasNoUnalignedAccess = C.IsBaseline || Version < 6;
  C.ClangSplits = C.IsBaseline || Has.lookup("strict-align");
  // GCC's patterns for an unaligned member come with Thumb-2. On ARMv6T2, which
  // has that, only Clang is strict by default.
  C.GccSplits = Version == 6
                    ? Triple.getSubArch() != llvm::Triple::ARMSubArch_v6t2
                    : HasNoUnalignedAccess || C.ClangSplits;
  C.IsStrict = HasNoUnalignedAccess || C.ClangSplits;
  if (Version < 6)
    C.OnMisaligned = Misaligned::WrongData;
  else if (C.IsBaseline || !C.IsStrict)
    C.OnMisaligned = Misaligned::Faults;

  // Before ARMv7, ldrd needs a whole doubleword's alignment.
  bool HasEarlyLdrd = Triple.getSubArch() == llvm::Triple::ARMSubArch_v5te ||
                      (Version == 6 && !C.IsBaseline && C.IsStrict);
  C.MultiWordAlignment = Align(HasEarlyLdrd && !Triple.isThumb() ? 8 : 4);
  C.IsThumb = Triple.isThumb();
  if (Has.lookup("soft-float"))
    return;
  if (Has.lookup("vfp2sp")) {
    C.FloatBytes = 8;
    C.FloatArithmeticBytes = Has.lookup("fp64") ? 8 : 4;
  }
  C.Vectors = Has.lookup("mve")    ? Core::Helium
              : Has.lookup("neon") ? Core::Neon
                                   : Core::NoVectors;
}

static void describeRiscV(StringRef Tuning, const Features &Has, Core &C) {
  C.Is = Core::RiscV;
  C.IsStrict = C.ClangSplits = !Has.lookup("unaligned-scalar-mem");
  // GCC splits what its tuning finds slow, even if the core allows it.
  C.GccSplits = C.IsStrict || Tuning == "rocket" || Tuning == "sifive-7-series";
  C.FloatBytes = Has.lookup("d") ? 8 : Has.lookup("f") ? 4 : 0;
}

static Core describeCore(const TargetInfo &Info, const Features &Has) {
  const llvm::Triple &Triple = Info.getTriple();
  Core C;
  C.Name = Info.getTargetOpts().CPU;
  if (C.Name.empty() || C.Name == "generic" || Triple.isSPARC())
    C.Name = Triple.getArchName();
  C.WordBytes = Info.getRegisterWidth() / 8;
  C.IsStrict = C.ClangSplits = C.GccSplits =
      !Info.hasUnalignedAccess() || Has.lookup("strict-align");

  if (Triple.isARM() || Triple.isThumb()) {
    describeArm(Triple, Has, C);
  } else if (Triple.isRISCV()) {
    describeRiscV(Info.getTargetOpts().TuneCPU, Has, C);
  } else if (Triple.isAArch64()) {
    C.Is = Core::AArch64;
    C.WordBytes = C.FloatBytes = 8;
  } else if (Triple.isMIPS() || Triple.isSPARC()) {
    C.Is = Triple.isMIPS() ? Core::Mips : Core::Sparc;
    C.OnMisaligned = Misaligned::Faults;
    if (!Has.lookup("soft-float"))
      C.FloatBytes = Has.lookup("single-float") ? 4 : 8;
    if (Triple.isSPARC())
      C.MultiWordAlignment = Align(8);
    C.HasPartialWords = Triple.isMIPS() && !Has.lookup("mips16") &&
                        !Has.lookup("mips32r6") && !Has.lookup("mips64r6");
  } else if (Triple.isPPC()) {
    C.Is = Core::PowerPC;
    // The e500 keeps a double in one register, which evldd loads.
    if (Has.lookup("spe") && !Has.lookup("efpu2")) {
      C.FloatBytes = 8;
      C.OnMisaligned = Misaligned::Faults;
    }
  } else if (Triple.getArch() == llvm::Triple::xtensa) {
    C.Is = Core::Xtensa;
    // It is an option of each core. The ESP8266's raises an exception, and the
    // ESP32's takes any address in its data RAM.
    if (C.Name == "esp8266" || Triple.getVendorName() == "lx106") {
      C.Name = "xtensa-lx106";
      C.OnMisaligned = Misaligned::Faults;
    }
  } else if (Triple.getArch() == llvm::Triple::msp430) {
    C.Is = Core::Msp430;
    C.OnMisaligned = Misaligned::WrongData;
    C.BusBytes = 2;
  } else if (Triple.getArch() == llvm::Triple::avr) {
    C.Is = Core::Avr;
    C.IsStrict = false;
    C.WordBytes = C.BusBytes = 1;
  }
  return C;
}

/// Makes \p C the strict core that stands in for one that is not.
static void standIn(Core &C) {
  C.Name = "a core such as cortex-m0";
  C.IsStandIn = C.IsStrict = C.ClangSplits = C.GccSplits = true;
  C.OnMisaligned = Misaligned::Faults;
  C.MultiWordAlignment = Align(4);
}

static Core judgeCore(const Model &M, const Features &Has) {
  const TargetInfo &Info = M.context().getTargetInfo();
  Core C;
  if (Info.getTriple().isX86()) {
    C.Is = Core::Arm;
    C.IsDesktop = C.IsCortexM = true;
    standIn(C);
    return C;
  }
  C = describeCore(Info, Has);
  if (M.settings().StrictAlignment && !C.IsStrict) {
    standIn(C);
    C.WordBytes = std::max(C.WordBytes, 4U);
  }
  return C;
}

Target::Target(Model &M)
    : M(M), Default(judgeCore(
                M, M.context().getTargetInfo().getTargetOpts().FeatureMap)) {}

const Core &Target::coreOf(const Decl *Owner) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Owner);
  if (!Function || !Function->hasAttr<TargetAttr>())
    return Default;
  std::unique_ptr<Core> &Own = Overridden[Function];
  if (!Own) {
    Features Has;
    M.context().getFunctionFeatureMap(Has, Function);
    Own = std::make_unique<Core>(judgeCore(M, Has));
  }
  return *Own;
}

bool Target::optimises(const Decl *Owner) const {
  return M.preprocessor().isMacroDefined("__OPTIMIZE__") &&
         !Owner->hasAttr<OptimizeNoneAttr>();
}

/// The flags that leave no trace in the language options. A check is given no
/// compiler, but the compiler is what loads its preprocessor's modules.
static const CodeGenOptions *codeGenOptions(const Model &M) {
  const auto *Host = dynamic_cast<const CompilerInstance *>(
      &M.preprocessor().getModuleLoader());
  return Host ? &Host->getCodeGenOpts() : nullptr;
}

bool Target::vectorises(const Decl *Owner) const {
  const CodeGenOptions *Flags = optimises(Owner) ? codeGenOptions(M) : nullptr;
  return Flags && (Flags->VectorizeLoop || Flags->VectorizeSLP) &&
         !(Flags->OptimizeSize && M.settings().BuiltWith == Compiler::Gcc);
}

bool Target::widensLoops(const Decl *Owner) const {
  // An unoptimised build says nothing of how the release is built.
  const CodeGenOptions *Flags = optimises(Owner) ? codeGenOptions(M) : nullptr;
  return !Flags || M.settings().BuiltWith != Compiler::Gcc ||
         Flags->UnrollLoops || Flags->OptimizationLevel > 2;
}

bool Target::minimisesSize(const Decl *Owner) const {
  if (M.settings().BuiltWith == Compiler::Gcc || !optimises(Owner))
    return false;
  const CodeGenOptions *Flags = codeGenOptions(M);
  return Owner->hasAttr<MinSizeAttr>() || (Flags && Flags->OptimizeSize == 2);
}

/// Whether \p Type is a long that no typedef promises to have 64 bits.
static bool followsPointerWidth(QualType Type) {
  if (!Type->isSpecificBuiltinType(BuiltinType::Long) &&
      !Type->isSpecificBuiltinType(BuiltinType::ULong))
    return Type->isPointerType();
  while (const auto *Typedef = Type->getAs<TypedefType>()) {
    if (Typedef->getDecl()->getName().contains("64"))
      return false;
    Type = Typedef->desugar();
  }
  return true;
}

uint64_t Target::sizeOf(QualType Type) const {
  if (Default.IsDesktop && followsPointerWidth(Type))
    return Default.WordBytes;
  return M.context().getTypeSizeInChars(Type).getQuantity();
}

Align Target::alignmentNeeded(QualType Scalar, const Decl *Owner) {
  if (Scalar->isIncompleteType() || !Scalar->isConstantSizeType())
    return Align(1);
  const Core &C = coreOf(Owner);
  uint64_t Size = llvm::bit_floor(std::max<uint64_t>(sizeOf(Scalar), 1));
  bool UsesFpu = Scalar->hasFloatingRepresentation() && Size <= C.FloatBytes;

  Align Need(C.IsStrict ? std::min<uint64_t>(Size, C.WordBytes) : 1);
  if (Size > C.WordBytes)
    Need = std::max(Need, C.MultiWordAlignment);
  // Arm's vldr needs a word's alignment on every core, and never more.
  if (UsesFpu && C.Is == Core::Arm)
    Need = std::max(Need, Align(std::min<uint64_t>(Size, 4)));
  else if (UsesFpu && (C.IsStrict || (C.Is == Core::PowerPC && Size == 8)))
    Need = Align(Size);
  // The compiler relies on no more than the ABI gives the type.
  if (C.IsStandIn)
    return Need;
  return std::min(
      Need,
      M.context().getTypeAlignInChars(Scalar.getCanonicalType()).getAsAlign());
}

} // namespace clang::embedded_align
