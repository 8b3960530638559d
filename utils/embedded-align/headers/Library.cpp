#include "utils/embedded-align/headers/Library.h"
#include "utils/embedded-align/project/gcc/emulation/Dialect.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::embedded_align::tool {

/// Libraries that are not in use are forgotten beyond this.
constexpr size_t MemoryLimit = size_t{192} << 20;

/// The flags, but for the macros and the folders, which each stretch checks for
/// itself.
static std::string languageKey(ArrayRef<std::string> Command) {
  constexpr StringRef Checked[] = {"-D",       "-U",      "-I",
                                   "-isystem", "-iquote", "-idirafter",
                                   "-include", "-imacros"};
  std::string Key;
  for (size_t I = 0; I < Command.size(); ++I) {
    StringRef Word = Command[I];
    if (llvm::is_contained(Checked, Word))
      ++I;
    else if (isDialect(Word.substr(2)) ||
             llvm::none_of(Checked, [&](StringRef Flag) {
               return Word.starts_with(Flag);
             }))
      Key.append(Word).push_back('\0');
  }
  return Key;
}

/// In these modes a header's text, or where it is found, depends on more than
/// is saved.
static bool canShare(const CompilerInvocation &Invocation) {
  const LangOptions &Language = Invocation.getLangOpts();
  std::optional<Dialect> Gcc = Dialect::of(Invocation.getPreprocessorOpts());
  return !Language.Modules && !Language.MSVCCompat && !Language.EmitAllDecls &&
         !Language.OpenMP && (!Gcc || Gcc->Charset.empty()) &&
         Invocation.getHeaderSearchOpts().VFSOverlayFiles.empty();
}

static size_t sizeOf(const Library &Known) {
  return Known.Bytes + Known.Arena.getTotalMemory() +
         Known.Meanings.getMemorySize();
}

std::shared_ptr<Library> Libraries::borrow(const Configuration &Config) {
  std::string Key = languageKey(Config.Command);
  std::unique_ptr<Library> Lent;
  {
    std::lock_guard<std::mutex> Lock(Mutex);
    auto Found = llvm::find_if(llvm::reverse(Idle),
                               [&](auto &Next) { return Next.first == Key; });
    if (Found != Idle.rend()) {
      Lent = std::move(Found->second);
      Idle.erase(std::next(Found).base());
    }
  }
  if (!Lent && !canShare(Config.Clang.Invocation))
    return nullptr;
  auto TakeBack = [this, Key](Library *Returned) {
    std::lock_guard<std::mutex> Lock(Mutex);
    Idle.emplace_back(Key, Returned);
    size_t Total = 0;
    for (const auto &[Language, Kept] : Idle)
      Total += sizeOf(*Kept);
    for (; Total > MemoryLimit; Idle.pop_front())
      Total -= sizeOf(*Idle.front().second);
  };
  return {Lent ? Lent.release() : new Library, TakeBack};
}

} // namespace clang::embedded_align::tool
