// Mends declarations on their way from the preprocessor to the parser. By then
// macros such as CMSIS's `__IO` are expanded, and the text stays as it is.

#include "utils/embedded-align/project/entry/Flags.h"
#include "utils/embedded-align/project/gcc/emulation/Emulation.h"
#include "utils/embedded-align/project/gcc/emulation/TokenWatcher.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"

namespace clang::embedded_align::tool {

static bool isQualifier(const Token &T) {
  return T.isOneOf(tok::kw_const, tok::kw_volatile);
}

static bool isIntegerKeyword(const Token &T) {
  return T.isOneOf(tok::kw_unsigned, tok::kw_signed, tok::kw_char,
                   tok::kw_short, tok::kw_int, tok::kw_long, tok::kw_bool);
}

namespace {

class Mender {
public:
  explicit Mender(Sema &S) : S(S), PP(S.getPreprocessor()) {}

  void operator()(const Token &Seen) {
    if (IsReadingAhead || Seen.isAnnotation())
      return;
    Token Before = std::exchange(Previous, Seen);
    if (Seen.is(tok::identifier) && Seen.getIdentifierInfo()->getBuiltinID())
      freeIfDeclared(*Seen.getIdentifierInfo(), Before);
    if (Seen.is(tok::identifier) && Before.is(tok::kw_void) &&
        !S.getLangOpts().CPlusPlus)
      correctImplicitResult(*Seen.getIdentifierInfo());
    bool StartsMember =
        Before.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::colon);
    if ((isQualifier(Seen) || (StartsMember && Seen.is(tok::identifier))) &&
        S.getLangOpts().CPlusPlus && S.CurContext->isRecord() &&
        !PP.isBacktrackEnabled())
      unqualifyPadding(const_cast<Token &>(Seen), StartsMember);
  }

private:
  /// A core without atomic instructions defines GCC's atomic built-ins itself.
  void freeIfDeclared(IdentifierInfo &Name, const Token &Before) const {
    if (S.CurContext->getRedeclContext()->isTranslationUnit() &&
        startsWithAny(Name.getName(), {"__atomic_", "__sync_"}) &&
        (isIntegerKeyword(Before) ||
         Before.isOneOf(tok::identifier, tok::kw_void, tok::kw__Bool,
                        tok::r_paren)))
      Name.clearBuiltinID();
  }

  /// GCC lets a function that was called without a declaration return `void`.
  void correctImplicitResult(IdentifierInfo &Name) const {
    auto *Implied =
        dyn_cast_or_null<FunctionDecl>(S.findLocallyScopedExternCDecl(&Name));
    if (Implied && Implied->isImplicit() && !Implied->getBuiltinID())
      Implied->setType(S.Context.getFunctionNoProtoType(S.Context.VoidTy));
  }

  /// Clang's C++ forbids a qualifier on an unnamed bit-field, where it has no
  /// effect. If \p First begins the type of one, the qualifiers are taken out.
  void unqualifyPadding(Token &First, bool StartsMember) {
    SmallVector<Token, 8> Run = {First};
    IsReadingAhead = true;
    while (isQualifier(Run.back()) || isIntegerKeyword(Run.back()) ||
           Run.back().isOneOf(tok::identifier, tok::coloncolon))
      PP.Lex(Run.emplace_back());
    IsReadingAhead = false;
    Previous = Run.back();

    auto Count = [&](tok::TokenKind Kind) {
      return llvm::count_if(Run, [&](const Token &T) { return T.is(Kind); });
    };
    bool IsOneTypeName = StartsMember && llvm::none_of(Run, isIntegerKeyword) &&
                         Count(tok::identifier) == Count(tok::coloncolon) + 1;
    if (Run.back().is(tok::colon) &&
        (IsOneTypeName || !Count(tok::identifier))) {
      llvm::erase_if(Run, isQualifier);
      if (Run.size() == 2 && IsOneTypeName)
        unqualifyTypedef(Run.front());
    }
    First = Run.front();
    if (Run.size() == 1)
      return;
    auto Rest = std::make_unique<Token[]>(Run.size() - 1);
    llvm::copy(llvm::drop_begin(Run), Rest.get());
    PP.EnterTokenStream(std::move(Rest), Run.size() - 1,
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
  }

  void unqualifyTypedef(Token &Name) const {
    QualType Type = Sema::GetTypeFromParser(S.getTypeName(
        *Name.getIdentifierInfo(), Name.getLocation(), S.getCurScope()));
    if (Type.isNull() || !Type.hasQualifiers())
      return;
    Name.setKind(tok::annot_typename);
    Name.setAnnotationEndLoc(Name.getLocation());
    Name.setAnnotationValue(
        ParsedType::make(Type.getUnqualifiedType()).getAsOpaquePtr());
  }

  Sema &S;
  Preprocessor &PP;
  Token Previous = Token();
  bool IsReadingAhead = false;
};

} // namespace

/// Whether GCC leaves the name of this built-in function of Clang's to the
/// user, who may define it or ask `__has_builtin` about it.
static bool isOnlyClangs(const IdentifierInfo &Name) {
  if (Name.getBuiltinID() >= Builtin::FirstTSBuiltin)
    return !Name.getName().starts_with("__builtin_");
  return Name.getBuiltinID() &&
         llvm::is_contained({"__builtin_align_down", "__builtin_align_up",
                             "__builtin_is_aligned", "__builtin_assume",
                             "__builtin_memcpy_inline",
                             "__builtin_memset_inline"},
                            Name.getName());
}

void mendDeclarations(Sema &S) {
  Preprocessor &PP = S.getPreprocessor();
  // Clang's headers for x86 use such names.
  if (!S.getASTContext().getTargetInfo().getTriple().isX86())
    for (const auto &Entry : PP.getIdentifierTable())
      if (isOnlyClangs(*Entry.getValue()))
        Entry.getValue()->clearBuiltinID();
  addTokenWatcher(PP, Mender(S));
}

} // namespace clang::embedded_align::tool
