// Tooling's JSONCompilationDatabase is not used: it rejects keys that it does
// not know, prints its syntax errors itself, and loses a missing response file.

#include "utils/embedded-align/project/Database.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

static std::vector<std::string> splitCommand(StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

static bool fromJSON(const json::Value &Value, Entry &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Line;
  if (!Fields || !Fields.map("directory", Out.Directory) ||
      !Fields.map("file", Out.File) ||
      !Fields.mapOptional("arguments", Out.Command) ||
      !Fields.mapOptional("command", Line))
    return false;
  if (Out.Command.empty())
    Out.Command = splitCommand(Line);
  if (Out.Command.empty())
    Where.report("expected \"arguments\" or \"command\"");
  return !Out.Command.empty();
}

std::string databasePath(StringRef Build) {
  return llvm::sys::fs::is_regular_file(Build)
             ? absolutePath(Build)
             : absolutePath("compile_commands.json", Build);
}

static Expected<std::vector<Entry>> parseDatabase(StringRef Text) {
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Document.takeError();
  std::vector<Entry> Entries;
  json::Path::Root Root;
  if (!fromJSON(*Document, Entries, Root))
    return Root.getError();
  return Entries;
}

Expected<std::vector<Entry>> readDatabase(StringRef Path) {
  auto Buffer = readFile(Path);
  if (!Buffer)
    return makeError(toString(Buffer.takeError()) +
                     "; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
                     ", and other builds under 'bear'");
  auto Entries = parseDatabase((*Buffer)->getBuffer());
  if (!Entries)
    return badFile(Path, "a compilation database", Entries.takeError());
  for (Entry &Compile : *Entries) {
    Compile.Directory =
        absolutePath(Compile.Directory, path::parent_path(Path));
    Compile.File = absolutePath(Compile.File, Compile.Directory);
  }
  return Entries;
}

/// Whether \p Word is a program that runs the rest of the command, or a
/// variable that is set for it.
static bool precedesCompiler(StringRef Word) {
  static constexpr StringRef Launchers[] = {"buildcache", "ccache", "distcc",
                                            "env",        "icecc",  "sccache"};
  return llvm::is_contained(Launchers, path::stem(Word)) ||
         Word.split('/').first.contains('=');
}

Expected<std::vector<std::string>> plainCommand(const Entry &Compile) {
  SmallVector<const char *, 64> Words;
  for (const std::string &Word : Compile.Command)
    if (!Words.empty() || !precedesCompiler(Word))
      Words.push_back(Word.c_str());
  if (Words.empty())
    return makeError("its command names no compiler");

  llvm::BumpPtrAllocator Memory;
  llvm::cl::ExpansionContext Expansion(Memory,
                                       llvm::cl::TokenizeGNUCommandLine);
  Expansion.setCurrentDir(Compile.Directory);
  if (Error Failed = Expansion.expandResponseFiles(Words))
    return Failed;
  for (StringRef Word : Words)
    if (Word.consume_front("@"))
      return makeError("its response file '" +
                       absolutePath(Word, Compile.Directory) +
                       "' does not exist");
  return std::vector<std::string>(Words.begin(), Words.end());
}

} // namespace clang::embedded_align::tool
