#include "checks/HardwareBufferCheck.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/program/Claimant.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::ast_matchers;
using llvm::formatv;

namespace clang::embedded_align {

HardwareBufferCheck::HardwareBufferCheck(StringRef Name,
                                         std::shared_ptr<Session> Shared)
    : AlignmentCheck(Name, std::move(Shared)),
      FunctionList(Options.get("Functions", "")) {
  auto Reject = [&](StringRef Option, const Twine &Why) {
    configurationDiag("invalid value for option '%0.%1': %2",
                      DiagnosticIDs::Error)
        << Name << Option << Why.str();
  };
  if (llvm::Error Bad = Rules.addFunctions(FunctionList))
    Reject("Functions", toString(std::move(Bad)));
  if (std::optional<StringRef> Text = Options.get("CacheLineSize")) {
    unsigned Bytes = 0;
    if (Text->trim().getAsInteger(0, Bytes) || !llvm::isPowerOf2_32(Bytes))
      Reject("CacheLineSize", "'" + *Text + "' is not a power of two");
    else
      Rules.CacheLine = llvm::Align(Bytes);
  }
}

void HardwareBufferCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Out) {
  AlignmentCheck::storeOptions(Out);
  Options.store(Out, "Functions", FunctionList);
  Options.store(Out, "CacheLineSize", Rules.CacheLine.value());
}

StatementMatcher HardwareBufferCheck::selector() const {
  return anyOf(
      binaryOperator(isAssignmentOperator(),
                     hasLHS(hasType(hasCanonicalType(isVolatileQualified())))),
      callExpr());
}

/// What the hardware needs, and what comes of its lack.
static std::pair<std::string, std::string>
describe(const BufferFault &B, const Expr &Operation, const Core &On) {
  std::string Name = B.Buffer ? " '" + B.Buffer->getNameAsString() + "'" : "";
  uint64_t Required = B.Required.value();
  constexpr const char *SharesLine =
      "it may share a line with other data, and writes to either can be lost";
  switch (B.Is) {
  case BufferFault::VectorTable:
    return {formatv("vector table{0} needs {1}-byte alignment", Name, Required),
            On.Name + " may take handlers from the wrong address"};
  case BufferFault::CacheStart:
    return {formatv("invalidated buffer{0} must start on a {1}-byte cache line",
                    Name, Required),
            SharesLine};
  case BufferFault::CacheEnd:
    return {
        formatv("invalidated buffer{0} must fill whole {1}-byte cache lines",
                Name, Required),
        SharesLine};
  case BufferFault::Masked:
    return {formatv("address of buffer{0} is rounded down to a multiple of {1} "
                    "for a register",
                    Name, Required),
            "the hardware may use the bytes before the buffer"};
  case BufferFault::Listed:
    return {formatv("buffer{0} needs {1}-byte alignment for '{2}'", Name,
                    Required,
                    cast<CallExpr>(Operation).getDirectCallee()->getName()),
            ""};
  }
  llvm_unreachable("unknown buffer fault");
}

void HardwareBufferCheck::claimIn(const Decl &Owner, Claimant &Out) {
  HardwareBuffers Supplied(model(), /*IsLocal=*/true);
  for (const Expr *E : candidatesIn(Owner)) {
    std::optional<Access> Write = accessAt({&Owner, E});
    if (Write ? !Write->Value || !Write->Object->getType().isVolatileQualified()
              : !isa<CallExpr>(E))
      continue;
    for (const BufferFault &B : Supplied.faultsAt({&Owner, E}, Rules)) {
      // What a vector table needs follows from its size and its section.
      if (B.Is == BufferFault::VectorTable)
        continue;
      auto [Subject, Outcome] = describe(B, *E, model().get<Target>().core());
      Claim What = Out.draft({{&Owner, E}, {}, B.Required, B.Required}, Subject,
                             Outcome);
      What.As.Is = Usage::Buffer;
      What.IsSure = true;
      Out.ofAddress(B.Fault.At, std::move(What),
                    {E->getExprLoc(), "given to the hardware here"},
                    Site{&Owner, E});
    }
  }
}

void HardwareBufferCheck::inspect(Site Operation) {
  for (const BufferFault &B :
       model().get<HardwareBuffers>().faultsAt(Operation, Rules)) {
    auto [Subject, Outcome] =
        describe(B, *Operation.E, model().get<Target>().core());
    Finding F{
        B.Named->IgnoreParenCasts()->getExprLoc(), B.Fault.Is,
        sentence(Subject,
                 B.Is == BufferFault::CacheEnd
                     ? formatv("has {0} bytes", B.Size).str()
                     : shortfall(B.Fault.At, B.Required, B.Fault.At.IsExact),
                 Outcome)};
    adviseAligning(F, B.Fault, B.Required,
                   B.Is == BufferFault::VectorTable ? Harm::Stops
                                                    : Harm::WrongData,
                   model());
    if (B.Is == BufferFault::CacheEnd) {
      F.Notes.push_back(
          {B.Buffer->getLocation(),
           formatv("make '{0}' {1} bytes long", B.Buffer->getName(),
                   alignTo(B.Size, B.Required))});
      F.Remedies = {{F.Notes.back().Where, F.Notes.back().Message}};
    } else {
      addTrail(F, B.Fault.At, B.Required, model());
    }
    // Aligning a buffer does not make it fill its last cache line.
    bool FillsLines = B.Is != BufferFault::CacheStart ||
                      (B.Size && isAligned(B.Required, B.Size));
    if (B.Is != BufferFault::CacheEnd && FillsLines)
      alignVariables(B.Fault, B.Required, model(), F);
    report(F);
  }
}

} // namespace clang::embedded_align
