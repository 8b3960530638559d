// Tooling's JSONCompilationDatabase is not used: it rejects keys that it does
// not know, prints its syntax errors itself, and loses a missing response file.

#include "utils/embedded-align/project/entry/Database.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/project/files/LookupCache.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <forward_list>

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

// LLVM's tokenizer follows GCC's response files, where a backslash is an escape
// even in single quotes.
std::vector<std::string> splitForShell(StringRef Line) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Line.size(); ++I) {
    char C = Line[I];
    if (!Quote && llvm::isSpace(C)) {
      InWord = false;
      continue;
    }
    bool Escapes = C == '\\' && I + 1 < Line.size() && Quote != '\'' &&
                   (!Quote || StringRef("$`\"\\\n").contains(Line[I + 1]));
    if (Escapes && Line[++I] == '\n')
      continue;
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? 0 : C;
    else
      Words.back() += Line[I];
  }
  return Words;
}

static std::vector<std::string> splitForWindows(StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeWindowsCommandLineFull(Line.trim(), Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Whether \p Word is a path with a backslash that no shell needs as an escape.
static bool hasSeparator(StringRef Word) {
  for (StringRef Rest = Word.split('\\').second; !Rest.empty();
       Rest = Rest.split('\\').second)
    if (llvm::isAlnum(Rest[0]) || Rest[0] == '.' || Rest[0] == '_')
      return true;
  return false;
}

/// Whether \p Compile, whose command may still be \p Line, ran on Windows.
static bool ranOnWindows(const Entry &Compile, StringRef Line) {
  SmallVector<StringRef, 64> Words(Compile.Command.begin(),
                                   Compile.Command.end());
  if (Words.empty())
    llvm::SplitString(Line, Words, " \"");
  // A folder or a file here may have a backslash in its name.
  if (isWindowsPath(Compile.Directory) || isWindowsPath(Compile.File))
    return !llvm::sys::fs::exists(
        absolutePath(Compile.File, Compile.Directory));
  if (!Words.empty() && (Words[0].ends_with_insensitive(".exe") ||
                         Words[0].substr(1).starts_with(":")))
    return true;
  for (size_t I = 1; I < Words.size(); ++I)
    if ((Words[I].starts_with("-I") || Words[I].starts_with("@") ||
         Words[I - 1] == "-I") &&
        hasSeparator(Words[I]) && !Words[I].contains('\''))
      return true;
  return false;
}

/// Notes where \p Compile ran. If it has no command, \p Line is that.
static void complete(Entry &Compile, StringRef Line) {
  bool IsWindows = ranOnWindows(Compile, Line);
  if (IsWindows)
    Compile.WindowsDirectory =
        Compile.Directory.empty() ? "." : Compile.Directory;
  if (Compile.Command.empty() && !Line.empty())
    Compile.Command = IsWindows ? splitForWindows(Line) : splitForShell(Line);
}

Entry entryForLine(StringRef Directory, StringRef File, StringRef Line) {
  Entry Compile{Directory.str(), File.str(), {}};
  complete(Compile, Line);
  return Compile;
}

static bool fromJSON(const json::Value &Value, Entry &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Line;
  if (!Fields || !Fields.map("directory", Out.Directory) ||
      !Fields.map("file", Out.File) ||
      !Fields.mapOptional("arguments", Out.Command) ||
      !Fields.mapOptional("command", Line))
    return false;
  complete(Out, Line);
  if (Out.Command.empty())
    Where.report("expected \"arguments\" or \"command\"");
  return !Out.Command.empty();
}

void placeEntries(MutableArrayRef<Entry> Entries, StringRef Folder) {
  std::vector<std::string> Foreign;
  for (Entry &Compile : Entries) {
    if (Compile.WindowsDirectory.empty()) {
      Compile.Directory = absolutePath(Compile.Directory, Folder);
      Compile.File = absolutePath(Compile.File, Compile.Directory);
      continue;
    }
    Compile.WindowsDirectory =
        joinWindowsPaths(Folder, Compile.WindowsDirectory);
    Compile.File = joinWindowsPaths(Compile.WindowsDirectory, Compile.File);
    Foreign.push_back(Compile.File);
  }
  auto Windows = std::make_shared<WindowsPaths>(canonicalPath(Folder), Foreign);
  for (Entry &Compile : Entries) {
    if (Compile.WindowsDirectory.empty())
      continue;
    Compile.Windows = Windows;
    Compile.File = Windows->locate(Compile.File);
    Compile.Directory = Windows->locate(Compile.WindowsDirectory);
    // A build folder is seldom copied, and the paths will not start from it.
    if (!llvm::sys::fs::is_directory(Compile.Directory))
      Compile.Directory = Folder;
  }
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
  placeEntries(*Entries, path::parent_path(Path));
  return Entries;
}

bool precedesCompiler(StringRef Word) {
  static constexpr StringRef Launchers[] = {"buildcache", "ccache", "distcc",
                                            "env",        "icecc",  "sccache"};
  return llvm::is_contained(Launchers,
                            path::stem(Word, path::Style::windows)) ||
         Word.split('/').first.contains('=');
}

Expected<std::vector<std::string>>
plainCommand(const Entry &Compile,
             IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  llvm::BumpPtrAllocator Memory;
  std::forward_list<std::string> Located;
  SmallVector<const char *, 64> Words;
  for (const std::string &Word : Compile.Command) {
    if (Compile.Windows && StringRef(Word).starts_with("@")) {
      std::string Path = Compile.Windows->locate(
          joinWindowsPaths(Compile.WindowsDirectory, Word.substr(1)));
      Words.push_back(Located.emplace_front("@" + Path).c_str());
    } else if (!Words.empty() || !precedesCompiler(Word)) {
      Words.push_back(Word.c_str());
    }
  }
  if (Words.empty())
    return makeError("its command names no compiler");

  llvm::cl::ExpansionContext Expansion(
      Memory, Compile.Windows ? llvm::cl::TokenizeWindowsCommandLine
                              : llvm::cl::TokenizeGNUCommandLine);
  if (!Files)
    Files = llvm::vfs::getRealFileSystem();
  if (Compile.Windows)
    Files = llvm::makeIntrusiveRefCnt<LookupCache>(std::move(Files));
  Expansion.setVFS(Files.get()).setCurrentDir(Compile.Directory);
  if (Error Failed = Expansion.expandResponseFiles(Words))
    return Failed;
  for (StringRef Word : Words)
    if (Word.consume_front("@"))
      return makeError("its response file '" +
                       absolutePath(Word, Compile.Directory) +
                       "' does not exist");
  std::vector<std::string> Command(Words.begin(), Words.end());
  if (Compile.Windows)
    Compile.Windows->rewrite(Command, Compile.WindowsDirectory);
  return Command;
}

} // namespace clang::embedded_align::tool
