// `compdb`: writes the translated database, for clang-tidy and clangd.

#include "utils/embedded-align/project/entry/Database.h"
#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include "llvm/Support/FileSystem.h"

namespace clang::embedded_align::tool {

static json::Value entryOf(const Unit &U) {
  json::Array Arguments(llvm::map_range(U.Config->Command, jsonText));
  Arguments.push_back("-c");
  Arguments.push_back(jsonText(U.File));
  return json::Object{{"directory", jsonText(U.Config->Directory)},
                      {"file", jsonText(U.File)},
                      {"arguments", std::move(Arguments)}};
}

static std::string databaseOf(const Project &Files) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printJson(OS, [&](json::OStream &Out) {
    Out.array([&] {
      for (const Unit &U : Files.Units)
        Out.value(entryOf(U));
    });
  });
  return Text;
}

Expected<ExitStatus> runCompdb(const Project &Files, const Options &Given) {
  std::string Path = absolutePath("compile_commands.json", Given.Output);
  if (!Given.Input.Build.empty() &&
      llvm::sys::fs::equivalent(Path, databasePath(Given.Input.Build)))
    return makeError("will not write over the build's own database; "
                     "give -o another folder");
  tellFailures(Files.Failures);
  if (Files.Units.empty())
    return Incomplete;
  if (std::error_code Code = llvm::sys::fs::create_directories(Given.Output))
    return makeError("cannot create '" + Given.Output + "': " + Code.message());
  if (Error Failed = writeOutput({Path, databaseOf(Files)}))
    return Failed;
  tell("wrote " + counted(Files.Units.size(), "command") + " to " +
       displayPath(Path) + (Files.Origin.empty() ? "" : "\n" + Files.Origin));
  return Files.Failures.empty() ? Clean : Incomplete;
}

} // namespace clang::embedded_align::tool
