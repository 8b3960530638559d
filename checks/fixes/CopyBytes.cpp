#include "checks/fixes/CopyBytes.h"
#include "checks/fixes/Editable.h"
#include "checks/fixes/Hoisting.h"
#include "checks/fixes/MemcpyName.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

struct CopyBytes::Rewrite {
  Access Use;
  /// The statement that holds the access, and the one around that.
  const Stmt *Statement;
  const Stmt *Around;
  std::string Address, Type, Memcpy = {};
  SmallVector<FixItHint, 2> Edits = {};
  SmallVector<FixItHint, 1> Include = {};
};

/// Empty if \p E is not wholly in the file's text.
std::string CopyBytes::textOf(const Expr &E) const {
  const ASTContext &Context = M.context();
  return Lexer::getSourceText(
             CharSourceRange::getTokenRange(E.getSourceRange()),
             Context.getSourceManager(), Context.getLangOpts())
      .str();
}

/// Whether \p A is that of a whole variable or member which is smaller than
/// \p Type. A copy would then turn the fault into a silent overrun.
static bool isTooSmall(const Address &A, QualType Type,
                       const ASTContext &Context) {
  const Step *Last = A.Trail;
  while (Last && Last->Does != Step::Member && Last->Does != Step::Offset)
    Last = Last->Previous;
  const ValueDecl *Object = Last                           ? Last->Decl
                            : A.From->Is == Origin::Object ? A.From->Decl
                                                           : nullptr;
  return Object && Object->getType()->isScalarType() &&
         Context.getTypeSize(Object->getType()) < Context.getTypeSize(Type);
}

std::optional<CopyBytes::Rewrite> CopyBytes::locate(const Conversion &C) {
  const ASTContext &Context = M.context();
  const auto *Function = dyn_cast<FunctionDecl>(C.At.Owner);
  QualType Type = C.Asked.Type, Bytes = C.Operand->getType()->getPointeeType();
  // `memcpy` picks its own widths, which a register would notice.
  bool MayBeRegister = any_of(C.Faults, [](const Misalignment &Fault) {
    return Fault.At.WasVolatile || Fault.At.From->Is == Origin::Constant;
  });
  if (!Function || Function->isTemplateInstantiation() ||
      Function->isConstexpr() || !isa<ExplicitCastExpr>(C.At.E) ||
      C.Operand == C.At.E || !C.Operand->isPRValue() || Bytes.isNull() ||
      Bytes.isVolatileQualified() || Type.isVolatileQualified() ||
      MayBeRegister || !Type->isArithmeticType() || Type.hasAddressSpace() ||
      Bytes.hasAddressSpace() ||
      !(Context.getLangOpts().C99 || Context.getLangOpts().CPlusPlus))
    return std::nullopt;

  if (any_of(C.Faults, [&](const Misalignment &Fault) {
        return isTooSmall(Fault.At, Type, Context);
      }))
    return std::nullopt;

  auto &Body = M.get<Code>();
  auto Above = [&](const Stmt *S) {
    do
      S = Body.parentOf(*Function, *S);
    while (isa_and_nonnull<ParenExpr>(S));
    return dyn_cast_or_null<Expr>(S);
  };
  const auto *Star = dyn_cast_or_null<UnaryOperator>(Above(C.At.E));
  const Expr *Operation =
      Star && Star->getOpcode() == UO_Deref ? Above(Star) : nullptr;
  std::optional<Access> Use =
      Operation ? accessAt(C.At.at(Operation)) : std::nullopt;
  const SourceManager &SM = Context.getSourceManager();
  if (!Use || Use->Does == Access::Modify || Use->Object != Star ||
      (Use->Does == Access::Write && Bytes.isConstQualified()) ||
      !isEditable(Star->getBeginLoc(), SM) ||
      !isEditable(C.At.E->getBeginLoc(), SM))
    return std::nullopt;

  std::optional<Statement> Holder = hoistingPoint(C.At.at(Operation), Body);
  std::string Address = textOf(*C.Operand);
  const auto *Comma = dyn_cast<BinaryOperator>(C.Operand);
  if (!Holder || Address.empty() || (Comma && Comma->isCommaOp()) ||
      !isEditable(Holder->S->getBeginLoc(), SM))
    return std::nullopt;
  return Rewrite{
      *Use, Holder->S, Holder->Parent, Address,
      Type.getUnqualifiedType().getAsString(Context.getPrintingPolicy())};
}

std::string CopyBytes::freshName(const Decl &Owner) {
  const ASTContext &Context = M.context();
  const SourceManager &SM = Context.getSourceManager();
  StringRef Text = Lexer::getSourceText(
      SM.getExpansionRange(Owner.getSourceRange()), SM, Context.getLangOpts());
  // The search can find a longer name; that only costs a higher number.
  for (unsigned &Count = Temporaries[&Owner];;) {
    std::string Name = "unaligned" + (++Count > 1 ? std::to_string(Count) : "");
    if (!Text.contains(Name) && !M.preprocessor().isMacroDefined(Name))
      return Name;
  }
}

/// Whether \p D is a variable of \p Type whose bytes `memcpy` can stand in for.
static bool isPlainVariable(const Decl *D, QualType Type) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(D);
  return Variable && Variable->hasLocalStorage() &&
         Variable->getStorageClass() != SC_Register &&
         !Variable->getType()->getContainedAutoType() &&
         Variable->getType().getCanonicalType() ==
             Type.getCanonicalType().getUnqualifiedType();
}

static const ValueDecl *plainVariable(const Expr &E, QualType Type) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Name && isPlainVariable(Name->getDecl(), Type) ? Name->getDecl()
                                                        : nullptr;
}

/// What goes between two statements at \p Where: a new line if it starts one.
static std::string separatorAt(SourceLocation Where, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedLoc(Where);
  StringRef Text = SM.getBufferData(File), Before = Text.take_front(Offset);
  StringRef Indent = Before.drop_front(Before.rfind('\n') + 1);
  return Indent.trim().empty() ? (Text.detectEOL() + Indent).str() : " ";
}

bool CopyBytes::insertBefore(Rewrite &R, ArrayRef<std::string> Statements) {
  const ASTContext &Context = M.context();
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation Start = R.Statement->getBeginLoc();
  if (isa<CompoundStmt>(R.Around)) {
    std::string Separator = separatorAt(Start, SM);
    R.Edits.push_back(FixItHint::CreateInsertion(
        Start, llvm::join(Statements, Separator) + Separator));
    return true;
  }
  SourceLocation End = Lexer::findLocationAfterToken(
      R.Statement->getEndLoc(), tok::semi, SM, Context.getLangOpts(), false);
  if (!isa<Expr, ReturnStmt>(R.Statement) || !isEditable(End, SM))
    return false;
  R.Edits.push_back(FixItHint::CreateInsertion(
      Start, "{ " + llvm::join(Statements, " ") + " "));
  R.Edits.push_back(FixItHint::CreateInsertion(End, " }"));
  return true;
}

static CharSourceRange rangeOf(const Stmt &S, const ASTContext &Context) {
  return Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(S.getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
}

bool CopyBytes::rewriteStore(Rewrite &R) {
  std::string Value = textOf(*R.Use.Value);
  if (R.Statement != R.Use.Operation.E || Value.empty())
    return false;
  if (!plainVariable(*R.Use.Value, R.Use.Object->getType())) {
    std::string Name = freshName(*R.Use.Operation.Owner);
    if (!insertBefore(R,
                      {formatv("{0} {1} = {2};", R.Type, Name, Value).str()}))
      return false;
    Value = Name;
  }
  R.Edits.push_back(FixItHint::CreateReplacement(
      rangeOf(*R.Statement, M.context()),
      formatv("{0}({1}, &{2}, sizeof {2})", R.Memcpy, R.Address, Value).str()));
  return true;
}

bool CopyBytes::rewriteLoad(Rewrite &R) {
  const ASTContext &Context = M.context();
  const Expr *Load = R.Use.Operation.E;
  QualType Type = Load->getType();
  auto CopyTo = [&](StringRef Name) {
    return formatv("{0}(&{1}, {2}, sizeof {1})", R.Memcpy, Name, R.Address)
        .str();
  };
  const auto *Assignment = dyn_cast<BinaryOperator>(R.Statement);
  if (Assignment && Assignment->getOpcode() == BO_Assign &&
      Assignment->getRHS() == Load)
    if (const ValueDecl *Variable =
            plainVariable(*Assignment->getLHS(), Type)) {
      R.Edits.push_back(FixItHint::CreateReplacement(
          rangeOf(*Assignment, Context), CopyTo(Variable->getName())));
      return true;
    }

  const auto *Declaration = dyn_cast<DeclStmt>(R.Statement);
  const auto *Variable =
      Declaration ? cast<VarDecl>(Declaration->getSingleDecl()) : nullptr;
  const SourceManager &SM = Context.getSourceManager();
  if (isPlainVariable(Variable, Type) && Variable->getInit() == Load &&
      Variable->getInitStyle() == VarDecl::CInit && !Variable->hasAttrs() &&
      isEditable(Variable->getLocation(), SM)) {
    SourceLocation AfterName =
        Variable->getLocation().getLocWithOffset(Variable->getName().size());
    R.Edits.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(AfterName,
                                      rangeOf(*Load, Context).getEnd()),
        ";" + separatorAt(R.Statement->getBeginLoc(), SM) +
            CopyTo(Variable->getName())));
    return true;
  }

  std::string Name = freshName(*R.Use.Operation.Owner);
  CharSourceRange Range = rangeOf(*R.Use.Object, Context);
  // `return*p` has no space of its own.
  bool IsJoined =
      isAsciiIdentifierContinue(SM.getCharacterData(Range.getBegin())[-1]);
  if (!insertBefore(R, {R.Type + " " + Name + ";", CopyTo(Name) + ";"}))
    return false;
  R.Edits.push_back(
      FixItHint::CreateReplacement(Range, (IsJoined ? " " : "") + Name));
  return true;
}

bool CopyBytes::addFix(const Conversion &C, Finding &F) {
  std::optional<Rewrite> R = locate(C);
  if (!R || rangeOf(*R->Statement, M.context()).isInvalid() ||
      rangeOf(*R->Use.Object, M.context()).isInvalid())
    return false;
  R->Memcpy = M.get<MemcpyName>().at(R->Statement->getBeginLoc(), R->Include);
  if (!(R->Use.Does == Access::Write ? rewriteStore(*R) : rewriteLoad(*R)))
    return false;
  F.Fixes = R->Edits;
  F.CommonFixes = R->Include;
  return true;
}

} // namespace clang::embedded_align
