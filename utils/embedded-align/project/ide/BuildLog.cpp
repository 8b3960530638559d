// Picks the compiles out of a log. A line is taken apart as a shell would do
// it, but nothing is expanded, since that could mean running something.

#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/entry/Toolchain.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/project/ide/Readers.h"
#include "utils/embedded-align/project/vendor/Vendor.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr unsigned MostLogMiB = 256;
/// Each subshell, and each folder that make is in, keeps a path.
constexpr size_t MostPathBytes = 4096, MostSubshells = 100,
                 MostEntered = 50'000;

namespace {

/// A command between the operators of a shell.
struct SimpleCommand {
  StringRef Text;
  /// The operator that follows, or 0.
  char End = 0;
  /// It holds a `$` or a backquote that the shell would expand.
  bool NeedsShell = false;
};

class LogReader {
public:
  explicit LogReader(StringRef Folder) : Entered{Folder.str()} {}

  Error readLine(StringRef Line);

  std::vector<Entry> Entries;

private:
  bool followMake(StringRef Line);
  Error readCommand(const SimpleCommand &Next, std::string &Directory);

  /// The folders that make is in, the innermost last.
  Words Entered;
  CommandBudget Budget;
};

} // namespace

static SimpleCommand takeCommand(StringRef &Line) {
  Line = Line.ltrim();
  SimpleCommand Next;
  char Quote = 0;
  // How deep in `$(...)`.
  unsigned Depth = 0;
  size_t I = 0;
  for (; I < Line.size() && !Next.End; ++I) {
    char C = Line[I];
    if (C == '\\' && Quote != '\'') {
      ++I;
      continue;
    }
    StringRef After = Line.substr(I + 1, 1);
    Next.NeedsShell |=
        Quote != '\'' && (C == '`' || (C == '$' && !After.trim().empty()));
    if (Quote ? C == Quote : StringRef("\"'`").contains(C))
      Quote = Quote ? 0 : C;
    else if (Quote)
      continue;
    // A parenthesis within a command is text, as in "Program Files (x86)".
    else if (C == '(' && I > 0)
      ++Depth;
    else if (Depth)
      Depth -= C == ')';
    else if (StringRef(";&|()").contains(C))
      Next.End = C;
  }
  Next.Text = Line.take_front(Next.End ? I - 1 : I).trim();
  Line = Line.substr(I);
  return Next;
}

static std::string joinFolders(StringRef From, StringRef To) {
  return isWindowsPath(From) || isWindowsPath(To) ? joinWindowsPaths(From, To)
                                                  : absolutePath(To, From);
}

static Error checkFolder(StringRef Folder) {
  if (Folder.size() <= MostPathBytes)
    return Error::success();
  return makeError("it enters a folder whose path is longer than " +
                   Twine(MostPathBytes) + " bytes");
}

bool LogReader::followMake(StringRef Line) {
  static const llvm::Regex Notice(
      "^[^ ]+: (Entering|Leaving) directory [`'\"](.*)['\"]$");
  SmallVector<StringRef, 3> Parts;
  if (!Line.contains("ing directory ") || !Notice.match(Line, &Parts))
    return false;
  std::string Folder = joinFolders(Entered.back(), Parts[2]);
  // Jobs that run at once do not leave in the order that they entered.
  if (Parts[1] == "Entering")
    Entered.push_back(Folder);
  else if (auto Last = std::find(Entered.rbegin(), Entered.rend() - 1, Folder);
           Last != Entered.rend() - 1)
    Entered.erase(std::next(Last).base());
  return true;
}

/// Whether the word after \p Option is its value, and so not a source.
static bool takesFile(StringRef Option) {
  return llvm::is_contained({"-o", "-MF", "-MT", "-MQ", "-include", "-imacros",
                             "--preinclude", "--depend", ">", "<"},
                            Option);
}

Error LogReader::readCommand(const SimpleCommand &Next,
                             std::string &Directory) {
  StringRef Text = Next.Text;
  for (StringRef Keyword : {"if ", "then ", "else ", "do ", "{ ", "exec "})
    if (Text.consume_front(Keyword))
      Text = Text.ltrim();
  if (Text.consume_front("cd ")) {
    Text = Text.ltrim();
    Text.consume_front_insensitive("/d ");
    Directory =
        joinFolders(Directory, Text.trim('"').substr(1).starts_with(":")
                                   ? Text.trim('"').str()
                                   : llvm::join(splitForShell(Text), " "));
    return checkFolder(Directory);
  }
  Entry Compile = entryForLine(Directory, "", Text);
  ArrayRef<std::string> Command =
      ArrayRef(Compile.Command).drop_while(precedesCompiler);
  if (Command.empty())
    return Error::success();
  // A compiler that is not known gets its files named as not analysed.
  StringRef Program = path::filename(Command.front());
  bool IsCompiler = compilerNamed(Program) || vendorNamed(Program) ||
                    (llvm::is_contained(Command, "-c") &&
                     !llvm::is_contained({"echo", "printf", "install", "cp",
                                          "sh", "bash", "wc", "grep", "tar"},
                                         Program));
  if (!IsCompiler || llvm::any_of(Command, [](StringRef Word) {
        return Word == "-E" || Word == "-M" || Word == "-MM";
      }))
    return Error::success();
  if (Next.NeedsShell || StringRef(Directory).contains('$'))
    Compile.Problem = "its command in the log needs a shell to expand '$' or "
                      "'`', and nothing in a log is run";
  for (size_t I = 1; I < Command.size(); ++I)
    if (!StringRef(Command[I]).starts_with("-") && !takesFile(Command[I - 1]) &&
        !languageOfSuffix(Command[I]).empty()) {
      Entries.emplace_back(Compile).File = Command[I];
      if (Error Bad = Budget.charge(Entries.back()))
        return Bad;
    }
  return Error::success();
}

Error LogReader::readLine(StringRef Line) {
  Line = Line.trim();
  if (followMake(Line))
    return Entered.size() > MostEntered + 1
               ? makeError("make enters more than " + Twine(MostEntered) +
                           " folders that it does not leave")
               : checkFolder(Entered.back());
  // Ninja counts its steps, and libtool names its mode.
  if (Line.starts_with("["))
    if (auto [Count, Rest] = Line.split("] "); Count.contains('/'))
      Line = Rest;
  Line.consume_front("libtool: compile:");
  // Each line has a shell of its own, and so has each pair of parentheses.
  Words Shells = {Entered.back()};
  while (!Line.empty()) {
    SimpleCommand Next = takeCommand(Line);
    if (Error Bad = readCommand(Next, Shells.back()))
      return Bad;
    if (Next.End == '(')
      Shells.push_back(Shells.back());
    else if (Next.End == ')' && Shells.size() > 1)
      Shells.pop_back();
    if (Shells.size() > MostSubshells + 1)
      return makeError("it nests more than " + Twine(MostSubshells) +
                       " subshells");
  }
  return Error::success();
}

Expected<std::vector<Entry>> readBuildLog(StringRef Path) {
  auto Buffer = readLimited(Path, MostLogMiB);
  if (!Buffer)
    return Buffer.takeError();
  StringRef Text = (*Buffer)->getBuffer();
  // PowerShell redirects into UTF-16.
  std::string Converted;
  if (ArrayRef Bytes(Text.data(), Text.size());
      llvm::hasUTF16ByteOrderMark(Bytes) && Bytes.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(Bytes, Converted))
    Text = Converted;
  Text.consume_front("\xEF\xBB\xBF");

  LogReader Log(path::parent_path(Path));
  std::string Line;
  for (unsigned Number = 1; !Text.empty(); ++Number) {
    // A progress line ends in a bare CR.
    StringRef Part = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.drop_front(Part.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
    // A log that was cut short can end in the middle of a command.
    bool Continues = Part.consume_back("\\") && !Text.empty();
    Line += Part;
    if (Continues)
      continue;
    if (Error Bad = Log.readLine(std::exchange(Line, "")))
      return makeError("cannot use '" + displayPath(canonicalPath(Path)) +
                       "': in line " + Twine(Number) + ", " +
                       toString(std::move(Bad)));
  }
  if (Log.Entries.empty())
    return makeError(
        "'" + displayPath(canonicalPath(Path)) +
        "' is not a compilation database or a project file, and "
        "as a log it shows no compile; 'make -Bnw' prints them all");
  placeEntries(Log.Entries, path::parent_path(Path));
  return std::move(Log.Entries);
}

} // namespace clang::embedded_align::tool
