#include "checks/model/device/effects/RegisterName.h"
#include "checks/model/Locals.h"
#include "checks/model/device/Register.h"
#include "checks/model/device/effects/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align {

/// What the local variable that \p E names stands for: the initialiser of a
/// reference, or of a pointer that is only ever read.
static const Expr *aliasedBy(Site E, Code &Body) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.E);
  const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Local || !Local->isLocalVarDecl() || !Local->hasInit())
    return nullptr;
  const Expr *Init = Local->getInit()->IgnoreParenCasts();
  if (Local->getType()->isReferenceType())
    return Init;
  auto IsRead = [&](const Expr *Use) {
    std::optional<Access> Load = accessByName(E.at(Use), Body);
    return Load && Load->Does == Access::Read;
  };
  return isa<UnaryOperator>(Init) &&
                 llvm::all_of(Body.referencesTo(*E.Owner, *Local), IsRead)
             ? Init
             : nullptr;
}

/// Looks through `*(T *)&R`, as in avr-libc's macros, and through local
/// aliases.
static const Expr &underlying(Site Object, Code &Body) {
  // A variable can be initialised with itself.
  for (unsigned Steps = 0; Steps < 8; ++Steps) {
    const auto *Star = dyn_cast<UnaryOperator>(Object.E);
    bool IsIndirect = Star && Star->getOpcode() == UO_Deref;
    const Expr *Inner =
        IsIndirect ? Star->getSubExpr()->IgnoreParenCasts() : Object.E;
    if (const Expr *Aliased = aliasedBy(Object.at(Inner), Body))
      Inner = Aliased;
    if (IsIndirect) {
      const auto *Taken = dyn_cast<UnaryOperator>(Inner);
      if (!Taken || Taken->getOpcode() != UO_AddrOf)
        break;
      Inner = Taken->getSubExpr()->IgnoreParens();
    }
    if (std::exchange(Object.E, Inner) == Inner)
      break;
  }
  return *Object.E;
}

static bool hasOnlyBitFields(const RecordDecl &Record) {
  return llvm::all_of(Record.fields(), std::mem_fn(&FieldDecl::isBitField));
}

/// The widest integer among the members of \p Union.
static const FieldDecl *wholeOf(const RecordDecl &Union) {
  const ASTContext &Context = Union.getASTContext();
  const FieldDecl *Widest = nullptr;
  for (const FieldDecl *Field : Union.fields())
    if (Field->getType()->isIntegerType() && !Field->isBitField() &&
        (!Widest || Context.getTypeSize(Field->getType()) >
                        Context.getTypeSize(Widest->getType())))
      Widest = Field;
  return Widest;
}

const RecordDecl *bitFieldsOf(const FieldDecl &Member) {
  const RecordDecl *Views = recordIn(Member.getType());
  if (Views && hasOnlyBitFields(*Views))
    return Views;
  if (!Views)
    Views = Member.getParent();
  const RecordDecl *Found = nullptr;
  for (const FieldDecl *View : Views->fields())
    if (const RecordDecl *Inner = recordIn(View->getType());
        !Found && Views->isUnion() && Inner && hasOnlyBitFields(*Inner))
      Found = Inner;
  return Found;
}

uint64_t maskInRegister(const FieldDecl &BitField) {
  const RecordDecl &Record = *BitField.getParent();
  if (Record.isInvalidDecl() || Record.isDependentType())
    return 0;
  const ASTContext &Context = BitField.getASTContext();
  Register Whole{
      {0,
       uint64_t(Context.getASTRecordLayout(&Record).getSize().getQuantity())}};
  BitRange Bits(BitField);
  return Whole.maskOf(Bits.First, Bits.Count,
                      Context.getTargetInfo().isBigEndian());
}

/// Finds the member among the \p Links, from the last outwards: in
/// `STATUS.bit.READY` and `STATUS.reg` it is `STATUS`, and so it is in
/// `STATUS_b.READY` if an anonymous union holds both.
static void findMember(ArrayRef<PathLink> Links, RegisterName &Out) {
  for (const PathLink &Link : llvm::reverse(Links)) {
    // An offset from a member leads to another register.
    if (!Link.Field && !Out.Member && (Link.Offset || Link.Stride) &&
        (&Link == Links.begin() || !std::prev(&Link)->Type->isArrayType()))
      return;
    if (!Link.Field)
      continue;
    const RecordDecl &Parent = *Link.Field->getParent();
    const FieldDecl *Whole = Parent.isUnion() ? wholeOf(Parent) : nullptr;
    bool IsView =
        Link.Field->isBitField() || !Link.Field->getType()->isIntegerType();
    Out.Holder.E = cast<MemberExpr>(Link.E)->getBase();
    Out.Member = Whole && IsView && Out.Member ? Whole : Link.Field;
    if (Whole ? Parent.isAnonymousStructOrUnion() : !hasOnlyBitFields(Parent))
      return;
  }
}

/// A place in the body of each macro that \p Where comes from, innermost first.
static SmallVector<SourceLocation, 4> expansionsOf(SourceLocation Where,
                                                   const SourceManager &SM) {
  SmallVector<SourceLocation, 4> All;
  for (; Where.isMacroID(); Where = SM.getImmediateMacroCallerLoc(Where))
    if (!SM.isMacroArgExpansion(Where))
      All.push_back(Where);
  return All;
}

static void findMacros(const Expr &Object, const Access &Use,
                       const ASTContext &Context, RegisterName &Out) {
  const SourceManager &SM = Context.getSourceManager();
  // A macro that holds the operator too stands for a statement.
  SmallVector<FileID, 4> Statements;
  if (Use.Does != Access::Read)
    for (SourceLocation Where : expansionsOf(Use.Operation.E->getExprLoc(), SM))
      Statements.push_back(SM.getFileID(Where));
  for (SourceLocation Where : expansionsOf(Object.getExprLoc(), SM)) {
    if (llvm::is_contained(Statements, SM.getFileID(Where)))
      break;
    Out.Macros.push_back(
        Lexer::getImmediateMacroName(Where, SM, Context.getLangOpts()));
  }
}

RegisterName registerNameOf(const Access &Use, Model &M) {
  const Expr &Object = underlying(Use.object(), M.get<Code>());
  RegisterName Found{Use.Operation.at(&Object)};
  findMember(pathOf(Object, M.context()).Links, Found);
  if (!Found.Member)
    findMacros(Object, Use, M.context(), Found);
  // A bit-field is only a part of a register, which then has no name.
  else if (Found.Member->isBitField())
    Found.Member = nullptr;
  return Found;
}

std::string RegisterName::dottedName() const {
  const RecordDecl *Record = Member->getParent();
  while (identifierOf(*Record).empty() &&
         isa<RecordDecl>(Record->getLexicalParent()))
    Record = cast<RecordDecl>(Record->getLexicalParent());
  return (identifierOf(*Record) + "." + Member->getName()).str();
}

std::string RegisterName::key() const {
  if (Member)
    return dottedName();
  const ASTContext &Context = Holder.Owner->getASTContext();
  AccessPath Path = pathOf(*Holder.E, Context);
  if (std::optional<uint64_t> At = Path.constantAddress(Context))
    return "0x" + llvm::utohexstr(*At);
  // `*(base + 4)` means something else in each function.
  std::string Text =
      cast<NamedDecl>(Holder.Owner)->getQualifiedNameAsString() + ":";
  llvm::raw_string_ostream Out(Text);
  Holder.E->printPretty(Out, nullptr, Context.getPrintingPolicy());
  return Text;
}

bool RegisterName::isSameObject(const RegisterName &Other) const {
  return Member == Other.Member &&
         areWrittenAlike(*Holder.E, *Other.Holder.E,
                         Holder.Owner->getASTContext());
}

} // namespace clang::embedded_align
