#include "checks/wording/Remedies.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/fixes/Editable.h"
#include "checks/model/program/Placement.h"
#include "checks/wording/AddressNotes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::Align;
using llvm::formatv;

namespace clang::embedded_align {

Harm harmOn(const Core &On) {
  return On.OnMisaligned == Misaligned::WrongData ? Harm::WrongData
                                                  : Harm::Stops;
}

Harm harmOf(const Address &A, Align Needed, bool IsVolatile, const Core &On) {
  // Device memory refuses an unaligned access even where RAM takes it.
  bool MayBeDevice = IsVolatile && A.From->Is == Origin::Constant;
  return A.alignment() < Needed || MayBeDevice ? harmOn(On) : Harm::Latent;
}

namespace {
/// A place in the source, and what a heading calls it.
struct Named {
  SourceLocation Where;
  std::string Name;
};
} // namespace

/// The user's macro whose body spells all of \p E, if there is one.
static std::optional<Named> macroOf(const Expr &E, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation Token = E.getBeginLoc();
  while (Token.isMacroID() && SM.isMacroArgExpansion(Token))
    Token = SM.getImmediateSpellingLoc(Token);
  if (!Token.isMacroID() || !isEditable(SM.getSpellingLoc(Token), SM) ||
      SM.getExpansionLoc(Token) != SM.getExpansionLoc(E.getEndLoc()))
    return std::nullopt;
  return Named{SM.getSpellingLoc(Token),
               formatv("'{0}'", Lexer::getImmediateMacroName(
                                    Token, SM, Context.getLangOpts()))};
}

Remedy remedyAt(Site Operation, StringRef Action) {
  const ASTContext &Context = Operation.Owner->getASTContext();
  // An implicit conversion has only the tokens of its operand.
  if (std::optional<Named> Macro = macroOf(*Operation.E, Context);
      Macro && !isa<ImplicitCastExpr>(Operation.E))
    return {Macro->Where,
            formatv("in the macro {0}, {1}", Macro->Name, Action)};
  return {Context.getSourceManager().getFileLoc(Operation.E->getBeginLoc()),
          formatv("in '{0}', {1}",
                  cast<NamedDecl>(Operation.Owner)->getDeclName(), Action)};
}

Remedy remedyByAttribute(SourceLocation Where, StringRef Name, Align To,
                         Model &M) {
  return {Where, formatv("declare {0} with", Name),
          "'" + alignmentSpelling(To, M.settings().BuiltWith) + "'"};
}

static std::string amountOf(Align Required) {
  return formatv("{0} bytes", Required.value());
}

/// Whether \p A would be aligned if its origin were.
static bool followsOrigin(const Address &A, Align Required) {
  return A.From->Is != Origin::Constant &&
         A.alignmentGiven(Required) >= Required;
}

/// A heading stands alone, so a field or parameter is named with its owner.
static Named sourceOf(const Origin &From, Model &M) {
  SourceLocation Where = originPlace(From, M);
  if (From.Is == Origin::Constant) {
    Named Literal{Where, "this constant address"};
    return From.E && !From.Foreign
               ? macroOf(*From.E, M.context()).value_or(Literal)
               : Literal;
  }
  if (From.Is != Origin::Object &&
      isa_and_nonnull<FieldDecl, ParmVarDecl>(From.Decl))
    return {Where, supplierName(*From.Decl)};
  return {Where, originText(From)};
}

/// The member whose offset alone keeps \p A from \p Required, if there is one.
static const ValueDecl *memberToAlign(const Address &A, Align Required) {
  for (const Step *S = A.Trail; S; S = S->Previous) {
    if (S->Does == Step::Member && S->Decl->getDeclName())
      return S->Bytes && !isAligned(Required, *S->Bytes) ? S->Decl : nullptr;
    if (S->Does == Step::Mask ||
        (S->Does == Step::Offset &&
         !(S->Bytes ? isAligned(Required, *S->Bytes) : S->Found >= Required)))
      break;
  }
  return nullptr;
}

static Remedy remedyAtOrigin(const Misalignment &Fault, Align Required,
                             Model &M) {
  const Address &A = Fault.At;
  const Origin &From = *A.From;
  if (const Step *Member = Fault.packedMember())
    return {Member->Decl->getLocation(),
            formatv("move {0} out of its packed struct, or align it to",
                    supplierName(*Member->Decl)),
            amountOf(Required)};
  Named Source = sourceOf(From, M);
  auto Say = [&](const char *Action) {
    return Remedy{Source.Where, formatv(Action, Source.Name),
                  amountOf(Required)};
  };
  if (!followsOrigin(A, Required)) {
    if (const ValueDecl *Member = memberToAlign(A, Required))
      return remedyByAttribute(Member->getLocation(),
                               "the member " + supplierName(*Member), Required,
                               M);
    return Say(From.Alignment >= Required
                   ? "keep the offset from {0} a multiple of"
                   : "align {0}, and any offset from it, to");
  }
  if (From.Is == Origin::Allocation)
    return Say("replace {0} with memory that is aligned to");
  if (From.Is != Origin::Object)
    return Say("make sure, and assert, that {0} is aligned to");
  if (isLinkerSymbol(From) || isLinkedLabel(From))
    return Say("in the linker script, align {0} to");
  if (!From.Decl)
    return Say("move {0} into a variable that is aligned to");
  // An attribute on what is defined elsewhere would only hide the fault.
  if (const auto *Variable = dyn_cast<VarDecl>(From.Decl);
      Variable && !Variable->hasDefinition())
    return Say("align the definition of {0} to");
  return remedyByAttribute(Source.Where, Source.Name, Required, M);
}

void adviseAligning(Finding &F, const Misalignment &Fault, Align Required,
                    Harm Does, Model &M) {
  const Address &A = Fault.At;
  F.Does = Does;
  F.IsConcrete = A.From->Is == Origin::Object || A.isMisaligned(Required) ||
                 Fault.packedMember();
  F.Remedies = {remedyAtOrigin(Fault, Required, M)};
}

constexpr const char *ByCopy = "with 'memcpy' or an unaligned type";

/// The end of a remedy that begins "access the data". Its amount follows.
static std::string anyAddressText(bool IsVolatile) {
  return formatv("{0}, or align the address to",
                 IsVolatile ? "one byte at a time" : ByCopy);
}

Remedy remedyAtCast(Site Cast, const Demand &Asked) {
  Remedy Found = remedyAt(Cast, "access the data " +
                                    anyAddressText(Asked.usage().IsRegister));
  Found.Amount = amountOf(Asked.Required);
  return Found;
}

static bool isPassedOn(const Address &A) {
  for (const Step *S = A.Trail; S; S = S->Previous)
    if (S->Does == Step::Argument)
      return true;
  return false;
}

void adviseAccessing(Finding &F, const Address &A, const Demand &Asked,
                     Remedy AtCast, Model &M) {
  Align Required = Asked.Required;
  AtCast.Amount = amountOf(Required);
  // The heading must not contradict an automatic fix that changes the cast.
  bool ChangesCast = llvm::any_of(F.CommonFixes, [](const FixItHint &Edit) {
    return Edit.RemoveRange.isTokenRange();
  });
  if (A.From->Is == Origin::Object && followsOrigin(A, Required) &&
      !ChangesCast)
    return F.Remedies.push_back(std::move(AtCast));

  auto [Where, Name] = sourceOf(*A.From, M);
  Remedy AtSource{Where, "access the data at " + Name + " ",
                  amountOf(Required)};
  bool IsVolatile = A.WasVolatile || Asked.usage().IsRegister;
  // An object's offset, or a known remainder, is there for a reason.
  if (!IsVolatile && (A.From->Is == Origin::Object || A.isMisaligned(Required)))
    AtSource = {Where, AtSource.Action + ByCopy};
  else
    AtSource.Action += anyAddressText(IsVolatile);
  // A helper or a macro is mended once for all that use it.
  const SourceManager &SM = M.context().getSourceManager();
  if (isPassedOn(A) || AtCast.Where != SM.getFileLoc(F.Where))
    F.Remedies = {std::move(AtCast), std::move(AtSource)};
  else
    F.Remedies = {std::move(AtSource), std::move(AtCast)};
}

} // namespace clang::embedded_align
