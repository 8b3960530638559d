#include "checks/wording/AddressNotes.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/model/Types.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/program/Placement.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::Align;
using llvm::formatv;

namespace clang::embedded_align {

std::string quoted(QualType Type, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  return "'" + Type.getAsString(Policy) + "'";
}

static std::string bytes(uint64_t Count) {
  return formatv("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

std::string shortfall(const Address &A, Align Required, bool Always) {
  if (!A.isMisaligned(Required)) {
    Align Known = A.alignmentGiven(A.From->Alignment);
    return Known == 1 || Known >= Required
               ? "the address is not known to be aligned"
               : formatv("the address is only known to be a multiple of {0}",
                         Known.value())
                     .str();
  }
  StringRef Is = Always && !A.IsDoubtful ? "is" : "can be";
  Align Modulus = Required;
  while (!A.remainder(Modulus))
    Modulus = Align(Modulus.value() / 2);
  if (!A.isMisaligned(Modulus))
    return formatv("the address {0} off a multiple of {1}", Is,
                   Required.value());
  if (Modulus == 2)
    return formatv("the address {0} odd", Is);
  return formatv("the address {0} {1} past a multiple of {2}", Is,
                 bytes(*A.remainder(Modulus)), Modulus.value());
}

std::string sentence(StringRef Subject, StringRef Shortfall,
                     StringRef Outcome) {
  return formatv("{0}, but {1}{2}{3}", Subject, Shortfall,
                 Outcome.empty() ? "" : "; ", Outcome);
}

std::string consequence(StringRef Access, const Core &On, bool IsSure) {
  StringRef Does = "may trap";
  if (On.OnMisaligned == Misaligned::Faults)
    Does = IsSure ? "faults" : "may fault";
  else if (On.OnMisaligned == Misaligned::WrongData)
    Does = IsSure ? "reaches the wrong bytes" : "may reach the wrong bytes";
  return formatv("{0} {1} on {2}", Access, Does, On.Name);
}

std::string consequence(const Address &A, const Uses &Used, const Core &On,
                        bool IsSure) {
  if (A.alignment() >= Used.Needed)
    return "the compiler may rely on that alignment on " + On.Name;
  // In the order of Uses::Kind.
  static constexpr StringRef Accesses[] = {"an access", "an access through it",
                                           "the inlined copy", "the store",
                                           "the load"};
  // In the order of Need::Instruction.
  static constexpr StringRef Instructions[] = {
      "", "a merged multi-word access",
      "the 'ldm' or 'stm' that advances the pointer", "an access by the FPU",
      "a vector access"};
  if (Used.Through != Need::Plain)
    return consequence(Instructions[Used.Through], On, false);
  return consequence(Accesses[Used.Worst], On,
                     IsSure && Used.Worst >= Uses::Store &&
                         A.isMisaligned(Used.Needed));
}

static std::string nameOf(const NamedDecl &D) {
  return D.getDeclName() ? "'" + D.getNameAsString() + "'" : "the object";
}

/// A call's result is better shown at the call than at the prototype.
static bool isCall(const Origin &From) {
  return From.E && isa_and_nonnull<FunctionDecl>(From.Decl);
}

SourceLocation originPlace(const Origin &From, Model &M) {
  if (From.Foreign)
    return M.get<Outside>().locate(From.Foreign->Set);
  if (From.Decl && !isCall(From))
    return From.Decl->getLocation();
  return From.E ? From.E->getExprLoc() : SourceLocation();
}

std::string originText(const Origin &From) {
  if (isCall(From))
    return "the result of " + nameOf(*From.Decl);
  if (isa_and_nonnull<CXXMethodDecl>(From.Decl))
    return "'this'";
  if (From.Decl)
    return nameOf(*From.Decl);
  return From.Is == Origin::Object ? "this object" : "this pointer";
}

static Note originNote(const Address &A, Align Required, Model &M) {
  const ASTContext &Context = M.context();
  const Origin &From = *A.From;
  SourceLocation Where = originPlace(From, M);
  std::string Name = originText(From);
  if (From.GaveUp)
    return {Where, "the analysis reached its limit at " + Name +
                       ", so only its type is known"};

  std::string Aligned = bytes(From.Alignment.value());
  switch (From.Is) {
  case Origin::Object:
    if (isLinkerSymbol(From) || isLinkedLabel(From))
      return {Where, Name + " is placed by the linker"};
    if (From.Decl && A.alignmentGiven(Required) >= Required)
      return {Where,
              formatv("{0} is aligned to {1}; declare it with '{2}'", Name,
                      Aligned,
                      alignmentSpelling(Required, M.settings().BuiltWith))};
    [[fallthrough]];
  case Origin::Allocation:
    return {Where, formatv("{0} is aligned to {1}", Name, Aligned)};
  case Origin::Pointer:
    return {Where,
            formatv("{0} points to {1}, which is aligned to {2}", Name,
                    quoted(From.Type.getUnqualifiedType(), Context), Aligned)};
  case Origin::Constant:
    return {Where, "the address starts from this constant"};
  default:
    return {Where, Name + " is untyped, so nothing says how it is aligned"};
  }
}

static std::string describe(const Step &S) {
  switch (S.Does) {
  case Step::Offset:
    if (!S.Bytes)
      return S.Found == 1 ? "run-time offset added here"
                          : formatv("run-time multiple of {0} added here",
                                    S.Found.value())
                                .str();
    return formatv("offset of {0} {1} here", std::abs(*S.Bytes),
                   *S.Bytes < 0 ? "subtracted" : "added");
  case Step::Member:
    return formatv("{0} is at offset {1}", nameOf(*S.Decl),
                   S.Bytes.value_or(0));
  case Step::Mask:
    return formatv("rounded down to a multiple of {0} here",
                   S.RoundsTo.value());
  case Step::Argument:
    return formatv("passed to {0} here", nameOf(*S.Decl));
  case Step::Result:
    return formatv("returned by {0} here", nameOf(*S.Decl));
  case Step::Stored:
    return formatv("stored in {0} here", nameOf(*S.Decl));
  }
  llvm_unreachable("unknown step");
}

SmallVector<Note> stepNotes(const Address &A) {
  constexpr size_t KeptAtEachEnd = 4;
  SmallVector<Note> Steps;
  for (const Step *S = A.Trail; S; S = S->Previous) {
    if (S->Does == Step::Member && !S->Decl->getDeclName())
      continue;
    // A member is fixed where it is declared.
    Note N{S->Does == Step::Member ? S->Decl->getLocation()
                                   : S->E->getExprLoc(),
           describe(*S)};
    if (Steps.empty() || Steps.back().Where != N.Where ||
        Steps.back().Message != N.Message)
      Steps.push_back(std::move(N));
  }
  if (Steps.size() > 2 * KeptAtEachEnd)
    Steps.erase(Steps.begin() + KeptAtEachEnd, Steps.end() - KeptAtEachEnd);
  std::reverse(Steps.begin(), Steps.end());
  return Steps;
}

void addTrail(Finding &F, const Address &A, Align Required, Model &M) {
  F.Notes.push_back(originNote(A, Required, M));
  if (std::optional<Address> Linked = asLinked(A, M)) {
    bool IsLucky = Linked->alignment() >= Required && A.alignment() < Required;
    F.Notes.push_back(
        {F.Notes.back().Where,
         formatv("{0} is at {1:x} in this image{2}", nameOf(*A.From->Decl),
                 *linkedOrigin(A, M),
                 IsLucky ? ", which aligns the address by luck" : "")});
  }
  llvm::append_range(F.Notes, stepNotes(A));
}

std::string supplierName(const ValueDecl &Supplier) {
  if (isa<FunctionDecl>(Supplier))
    return "the result of " + nameOf(Supplier);
  std::string Owner;
  const DeclContext *Scope = Supplier.getDeclContext();
  while (isa<RecordDecl>(Scope) && isa<RecordDecl>(Scope->getParent()) &&
         identifierOf(*cast<RecordDecl>(Scope)).empty())
    Scope = Scope->getParent();
  if (const auto *Record = dyn_cast<RecordDecl>(Scope))
    Owner = identifierOf(*Record);
  else if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
    Owner = Function->getNameAsString();
  return formatv("'{0}{1}{2}'", Owner, Owner.empty() ? "" : ".",
                 Supplier.getNameAsString());
}

void noteAssumption(Finding &F, const Decl *About, StringRef Subject,
                    StringRef State) {
  SourceLocation Where =
      About ? About->getCanonicalDecl()->getLocation() : F.Where;
  F.Assumption = formatv("{0} is taken to be {1}", Subject, State);
  F.Notes.insert(F.Notes.begin(), {Where, F.Assumption});
  F.Remedies = {
      {Where, formatv("make sure that {0} is", Subject), State.str()}};
}

void stateAssumption(Finding &F, const Address &A, const Demand &Asked,
                     unsigned Accesses) {
  const ValueDecl *Supplier = A.KeptIn ? A.KeptIn : A.From->Decl;
  std::string Subject;
  if (!Supplier || (isa<CXXMethodDecl>(Supplier) && !A.From->E))
    Subject = "an address in " + nameOf(*cast<NamedDecl>(Asked.At.Owner));
  else if (commonAlignment(A.Recent.Stride, A.Recent.Offset) < Asked.Needed)
    Subject = "an offset from " + supplierName(*Supplier);
  else
    Subject = supplierName(*Supplier);
  Align Taken = A.isMisaligned(Asked.Required) ? Asked.Required : Asked.Needed;
  F.Accesses = std::max(Accesses, 1U);
  noteAssumption(F, Supplier, Subject,
                 formatv("aligned to {0}", Taken.value()).str());
}

void assumeTolerance(Finding &F, const Core &On, unsigned Accesses) {
  F.Accesses = std::max(Accesses, 1U);
  noteAssumption(F, nullptr, "an access below its type's alignment",
                 "allowed on " + On.Name);
}

void assumeRam(Finding &F, const Address &A, Site At) {
  QualType Type = A.From->Type;
  const RecordDecl *Block = Type.isNull() ? nullptr : recordIn(Type);
  if (Block && !identifierOf(*Block).empty())
    noteAssumption(F, Block, "volatile '" + identifierOf(*Block).str() + "'",
                   "in RAM");
  else
    noteAssumption(F, At.Owner,
                   "volatile data in " + nameOf(*cast<NamedDecl>(At.Owner)),
                   "in RAM");
}

} // namespace clang::embedded_align
