#include "utils/embedded-align/size/Size.h"
#include "utils/embedded-align/size/Unpack.h"
#include "llvm/ADT/StringMap.h"

namespace clang::embedded_align::tool {

/// The unit's compile with line tables, and to machine code even if the build
/// leaves that to the linker.
static Expected<Frontend> frontendFor(const Unit &U, bool WithoutPic) {
  std::vector<std::string> Command = U.Config->Command;
  Command.insert(Command.end(), {"-gline-tables-only", "-fno-lto",
                                 "-fno-whole-program-vtables"});
  if (WithoutPic) {
    llvm::erase_if(Command, [](StringRef Word) {
      return Word == "-fropi" || Word == "-frwpi";
    });
    Command.emplace_back("-fno-pic");
  }
  auto Clang = Frontend::create(U.Config->Clang.Files, Command, U.File);
  if (Clang) {
    CodeGenOptions &Options = Clang->Invocation.getCodeGenOpts();
    Options.DebugPrefixMap.clear();
    Options.DebugCompilationDir = U.Config->Directory;
  }
  return Clang;
}

/// Sets the other size of each of \p Symbols from \p Others. Inlining can leave
/// a function in only one of the two builds.
static void compare(std::vector<SymbolCost> &Symbols,
                    std::vector<SymbolCost> Others) {
  llvm::StringMap<size_t> Index;
  for (auto [I, Symbol] : llvm::enumerate(Symbols)) {
    Index[Symbol.Name] = I;
    Symbol.OtherSize = 0;
  }
  for (SymbolCost &Other : Others) {
    if (auto Found = Index.find(Other.Name); Found != Index.end()) {
      Symbols[Found->second].OtherSize = Other.Size;
    } else {
      Other.OtherSize = std::exchange(Other.Size, 0);
      Symbols.push_back(std::move(Other));
    }
  }
}

static void compare(FileSizes &Sizes, FileSizes Other) {
  compare(Sizes.Functions, std::move(Other.Functions));
  compare(Sizes.Data, std::move(Other.Data));
}

static Error compareUnpacked(const Frontend &Clang, StringRef Struct,
                             FileSizes &Sizes, Presence &Found) {
  UnpackedSizes Unpacked;
  if (Error Failed = measure(Clang, Detail::Accesses).moveInto(Sizes))
    return Failed;
  if (Error Failed = measureUnpacked(Clang, Struct).moveInto(Unpacked))
    return Failed;
  Found = Unpacked.Found;
  compare(Sizes, Unpacked.Sizes.value_or(Sizes));
  // The other functions' accesses are those of other structs.
  for (SymbolCost &Function : Sizes.Functions)
    if (!Function.delta())
      Function.Accesses.clear();
  return Error::success();
}

static Error compareWithoutPic(const Frontend &Clang, const Unit &U,
                               FileSizes &Sizes) {
  if (Clang.Invocation.getCodeGenOpts().RelocationModel == llvm::Reloc::Static)
    return measure(Clang, Detail::None).moveInto(Sizes);
  if (Error Failed = measure(Clang, Detail::IndirectGlobals).moveInto(Sizes))
    return Failed;
  Expected<Frontend> Static = frontendFor(U, /*WithoutPic=*/true);
  Expected<FileSizes> Other =
      Static ? measure(*Static, Detail::None) : Static.takeError();
  if (!Other)
    return makeError("without position independence, " +
                     toString(Other.takeError()));
  compare(Sizes, std::move(*Other));
  return Error::success();
}

/// A function of a header is listed once, however many files emit it.
static void sortAndMerge(std::vector<SymbolCost> &Symbols) {
  auto Key = [](const SymbolCost &S) {
    return std::tuple(-S.delta(), StringRef(S.Name), StringRef(S.File), S.Size);
  };
  llvm::stable_sort(Symbols, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Symbols.erase(
      llvm::unique(Symbols, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Symbols.end());
}

Expected<SizeOutcome> sizeProject(const Project &Files, const Workers &Pool,
                                  const SizeQuestion &Question,
                                  const ConsumerFactory &Alongside) {
  std::vector<FileSizes> Measured(Files.Units.size());
  std::vector<Presence> Found(Files.Units.size() + 1, Presence::Undefined);
  auto MeasureUnit = [&](const Unit &U, FileSizes &Sizes, Presence &Struct) {
    Expected<Frontend> Clang = frontendFor(U, /*WithoutPic=*/false);
    if (!Clang)
      return Clang.takeError();
    if (Question.Is == SizeQuestion::Unpacked)
      return compareUnpacked(*Clang, Question.Struct, Sizes, Struct);
    if (Question.Is == SizeQuestion::WithoutPic)
      return compareWithoutPic(*Clang, U, Sizes);
    return measure(*Clang, Detail::AlignedSizes, Alongside).moveInto(Sizes);
  };
  SizeOutcome Outcome{{Question}, {}};
  Outcome.Failures =
      Files.forEachUnit(Pool, "measuring", [&](const Unit &U, size_t I) {
        FileSizes Sizes;
        Error Failed = MeasureUnit(U, Sizes, Found[I]);
        if (!Failed)
          Measured[I] = std::move(Sizes);
        return Failed;
      });
  if (Presence Most = *llvm::max_element(Found);
      Question.Is == SizeQuestion::Unpacked && Most != Presence::Packed &&
      Outcome.Failures.empty())
    return makeError("--unpack: '" + Question.Struct + "' is not " +
                     (Most == Presence::Undefined ? "defined" : "packed") +
                     " in any selected file");

  SizeReport &Sizes = Outcome.Sizes;
  for (FileSizes &File : Measured) {
    llvm::append_range(Sizes.Functions, File.Functions);
    llvm::copy_if(File.Data, std::back_inserter(Sizes.Data),
                  std::mem_fn(&SymbolCost::isAffected));
  }
  sortAndMerge(Sizes.Functions);
  sortAndMerge(Sizes.Data);
  if (std::optional<Compiler> Other = Files.otherCompiler())
    Sizes.StandsInFor = compilerText(*Other);
  return Outcome;
}

} // namespace clang::embedded_align::tool
