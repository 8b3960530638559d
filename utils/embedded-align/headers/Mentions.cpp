#include "utils/embedded-align/headers/Mentions.h"
#include "checks/fixes/UnalignedTypes.h"

namespace clang::embedded_align::tool {

NameId nameOf(const Token &Next, MacroTable &Defined) {
  SmallString<32> Text;
  return Next.isLiteral() ? Defined.Known.Names.add(
                                Defined.PP.getSpelling(Next, Text).trim('"'))
                          : Defined.nameOf(*Next.getIdentifierInfo());
}

static bool mayBeName(const Token &Next) {
  // The `alias` attribute names its target in a string.
  if (Next.isOneOf(tok::identifier, tok::string_literal))
    return true;
  // libstdc++ declares templates whose names are keywords of Clang's.
  return !Next.isAnnotation() && Next.getIdentifierInfo() &&
         Next.getIdentifierInfo()->getName().starts_with("__") &&
         Next.isNot(tok::kw___attribute);
}

void addMentions(ArrayRef<Token> Tokens, MacroTable &Defined,
                 std::vector<NameId> &Found) {
  size_t First = Found.size();
  auto Imply = [&](std::initializer_list<StringRef> Names) {
    if (Defined.PP.getLangOpts().CPlusPlus)
      for (StringRef Name : Names)
        Found.push_back(Defined.Known.Names.add(Name));
  };
  tok::TokenKind Last = tok::unknown;
  // The head of a `for` has at most two semicolons.
  unsigned SemicolonsLeft = 0;
  for (const Token &Next : Tokens) {
    if (mayBeName(Next))
      Found.push_back(nameOf(Next, Defined));
    else if (Next.is(tok::kw_for))
      SemicolonsLeft = 2;
    else if (SemicolonsLeft && Next.is(tok::semi))
      --SemicolonsLeft;
    else if (SemicolonsLeft && Next.is(tok::colon))
      Imply({"begin", "end"});
    else if (Next.is(tok::l_square) &&
             llvm::is_contained({tok::kw_auto, tok::kw_const, tok::kw_volatile,
                                 tok::amp, tok::ampamp},
                                Last))
      Imply({"get", "tuple_element", "tuple_size"});
    else if (Next.isOneOf(tok::kw_co_await, tok::kw_co_return,
                          tok::kw_co_yield))
      Imply({"await_ready", "await_resume", "await_suspend", "await_transform",
             "coroutine_handle", "coroutine_traits", "final_suspend",
             "from_address", "address", "get_return_object",
             "get_return_object_on_allocation_failure", "initial_suspend",
             "nothrow", "return_value", "return_void", "unhandled_exception",
             "yield_value"});
    Last = Next.getKind();
  }
  std::sort(Found.begin() + First, Found.end());
  Found.erase(std::unique(Found.begin() + First, Found.end()), Found.end());
}

bool isAlwaysMentioned(StringRef Name, const LangOptions &Language) {
  // Clang turns `__sync_fetch_and_add` into a call of the one for its size.
  return mayNameUnalignedType(Name) || Name.starts_with("__sync_") ||
         (Language.CPlusPlus &&
          llvm::is_contained({"align_val_t", "bad_alloc", "destroying_delete_t",
                              "initializer_list", "partial_ordering",
                              "source_location", "strong_ordering", "type_info",
                              "weak_ordering"},
                             Name));
}

} // namespace clang::embedded_align::tool
