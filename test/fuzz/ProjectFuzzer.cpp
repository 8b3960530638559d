// Any project of Keil, IAR or Eclipse is refused, or gives compiles.
//
// An input is a lit test's files, each under a line `#--- NAME`. Only the end
// of a name counts, so that nothing is written outside the scratch folder.

#include "test/fuzz/Scratch.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang::embedded_align::tool;
using llvm::StringRef;

/// The projects come first.
constexpr size_t Projects = 3;
constexpr StringRef Names[] = {"ide/board.uvprojx",
                               "ide/board.ewp",
                               "ide/.cproject",
                               "ide/.project",
                               "ide/board.custom_argvars",
                               "packs/Acme/Chip_DFP/1.2.0/Acme.Chip_DFP.pdsc"};

static const Scratch &prepare() {
  static const Scratch Folder;
  for (StringRef Source : {"main.c", "ide/Core/clock.c",
                           "ide/Core/old/clock.cpp", "ide/Float/filter.c",
                           "sdk/my drivers/usb.c", "CMSIS/Include/core_cm0.h"})
    Folder.write(Source, "");
  setenv("CMSIS_PACK_ROOT", Folder.pathOf("packs").c_str(), /*replace=*/1);
  return Folder;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const Scratch &Folder = prepare();
  StringRef Texts[std::size(Names)];
  for (StringRef Part : llvm::split({Data, Size}, "#--- "))
    for (auto [Name, Text] : llvm::zip(Names, Texts))
      if (Part.split('\n').first.ends_with(llvm::sys::path::extension(Name)))
        Text = Part.split('\n').second;
  for (auto [Name, Text] : llvm::zip(Names, Texts))
    Folder.write(Name, Text);
  for (size_t I = 0; I < Projects; ++I)
    if (!Texts[I].empty())
      for (StringRef Configuration : {"", "Packs", "Release", "Embedded"})
        Folder.read(Names[I], Configuration);
  return 0;
}
