#include "checks/model/device/rules/Copies.h"
#include "checks/model/device/rules/DeviceRule.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {
namespace {

constexpr unsigned None = ~0U;

/// The positions of the arguments that a function writes and reads through.
struct LibraryFunction {
  StringRef Name;
  unsigned Writes;
  unsigned Reads;
  unsigned AlsoReads = None;
};

constexpr LibraryFunction CFunctions[] = {
    {"memcpy", 0, 1},    {"memmove", 0, 1},      {"mempcpy", 0, 1},
    {"memset", 0, None}, {"memclr", 0, None},    {"bzero", 0, None},
    {"bcopy", 1, 0},     {"memcmp", None, 0, 1}, {"strcpy", 0, 1},
    {"strncpy", 0, 1}};

constexpr LibraryFunction Algorithms[] = {
    {"copy", 2, 0}, {"copy_n", 2, 0}, {"fill", 0, None}, {"fill_n", 0, None}};

} // namespace

/// Goes by name, since -ffreestanding turns off the compiler's own knowledge.
static const LibraryFunction *identify(const FunctionDecl &Callee) {
  if (!Callee.getIdentifier())
    return nullptr;
  StringRef Name = Callee.getName();
  ArrayRef<LibraryFunction> Known = CFunctions;
  if (Callee.getPrimaryTemplate() && Callee.isInStdNamespace())
    Known = Algorithms;
  else if (!Callee.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return nullptr;
  if (Name.consume_front("__aeabi_"))
    Name = Name.rtrim("48");
  Name.consume_front("__builtin_");
  if (!Name.consume_back("_inline") && Name.consume_back("_chk"))
    Name.consume_front("__");
  const auto *Found = llvm::find_if(
      Known, [&](const LibraryFunction &Next) { return Next.Name == Name; });
  return Found == Known.end() ? nullptr : Found;
}

StringRef verbOf(const FunctionDecl &Callee) {
  const LibraryFunction &Function = *identify(Callee);
  if (Function.Writes == None)
    return "compare";
  return Function.Reads == None ? "fill" : "copy";
}

SmallVector<Access, 2> accessesOfLibraryCall(Site Call) {
  const auto *E = dyn_cast<CallExpr>(Call.E);
  const FunctionDecl *Callee = E ? E->getDirectCallee() : nullptr;
  const LibraryFunction *Function = Callee ? identify(*Callee) : nullptr;
  SmallVector<Access, 2> All;
  if (!Function)
    return All;
  for (unsigned Index :
       {Function->Writes, Function->Reads, Function->AlsoReads}) {
    if (Index >= E->getNumArgs())
      continue;
    // An algorithm that is given volatile pointers is a volatile loop.
    QualType Pointee = E->getArg(Index)->getType()->getPointeeType();
    if (!Pointee.isNull() &&
        !(Callee->getPrimaryTemplate() && Pointee.isVolatileQualified()))
      All.push_back({Index == Function->Writes ? Access::Write : Access::Read,
                     Call, E->getArg(Index)});
  }
  return All;
}

/// Whether \p Path can name another element each time round a loop.
static bool walksArray(const AccessPath &Path) {
  return Path.isIndexed() || (!Path.lastField() && !Path.variable());
}

/// Whether \p Use stores an element of an array in a loop, or loads one that is
/// then stored.
static bool copiesInLoop(const Access &Use, const AccessPath &Path, Model &M) {
  if (Use.Does == Access::Modify || !walksArray(Path))
    return false;
  if (Use.Does == Access::Read) {
    const BinaryOperator *Assignment = assignmentFrom(Use.Operation, M);
    // Volatile stores stay as they are, and each needs its own load.
    if (!Assignment || Assignment->getLHS()->getType().isVolatileQualified() ||
        !walksArray(pathOf(*Assignment->getLHS(), M.context())))
      return false;
  }
  return M.get<Code>().loopAround(Use.Operation);
}

/// Whether \p Type describes one register, such as a union of its bit-fields
/// and a scalar.
static bool isOneRegister(QualType Type, const ASTContext &Context) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Type->isScalarType();
  return llvm::all_of(Record->fields(), std::mem_fn(&FieldDecl::isBitField)) ||
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           QualType Inner = Field->getType();
           return hasLayout(Inner) && !Inner->isArrayType() &&
                  Context.getTypeSize(Inner) == Context.getTypeSize(Type);
         });
}

static bool copies(const SpelledAccess &A, Model &M) {
  return A.isCopy() || (!A.isVolatile() && copiesInLoop(A.Use, A.Path, M));
}

static std::optional<Fault> findCopy(const PlacedAccess &A, Model &M) {
  if (A.IsCall)
    return Fault{Fault::LibraryCall, A.Device->Is};
  if (A.type()->isRecordType()) {
    if (!A.Emitted.empty() && !A.Emitted.front().isSplit() &&
        isOneRegister(A.type(), M.context()))
      return std::nullopt;
    // Without `volatile`, the optimiser takes the copy apart as it likes.
    return Fault{
        Fault::AggregateCopy, A.Device->Is,
        oneOfEach(A.Emitted, [&](const Lowering &) { return A.isVolatile(); })};
  }
  if (A.At.IsExact)
    return std::nullopt;
  return Fault{Fault::CopyLoop, std::min(A.Device->Is, Certainty::Possible)};
}

const DeviceRule CopyRule = {DeviceRule::OnDevices, copies, nullptr, findCopy};

} // namespace clang::embedded_align
