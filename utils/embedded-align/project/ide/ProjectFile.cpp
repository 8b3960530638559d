#include "utils/embedded-align/project/ide/ProjectFile.h"
#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr unsigned MostXmlMiB = 32;
/// The readers follow nested groups by recursion.
constexpr int MostXmlDepth = 100;
constexpr uint64_t MostCommandMiB = 512;
/// These end variables that are defined by themselves.
constexpr unsigned MostReplacements = 100;
constexpr size_t MostExpandedBytes = 1 << 16;

Expected<std::unique_ptr<llvm::MemoryBuffer>> readLimited(StringRef Path,
                                                          unsigned MostMiB) {
  uint64_t Bytes = 0;
  if (!llvm::sys::fs::file_size(Path, Bytes) && Bytes > uint64_t(MostMiB) << 20)
    return makeError("'" + path::filename(Path) + "' is larger than " +
                     Twine(MostMiB) + " MiB");
  return readFile(Path);
}

Error CommandBudget::charge(const Entry &Compile) {
  Bytes += sizeof Compile + Compile.Directory.size() + Compile.File.size() +
           Compile.WindowsDirectory.size() + Compile.Problem.size();
  for (const std::string &Word : Compile.Command)
    Bytes += sizeof(std::string) + Word.size();
  if (Bytes > MostCommandMiB << 20)
    return makeError("its compile commands take more than " +
                     Twine(MostCommandMiB) + " MiB");
  return Error::success();
}

Words splitOptions(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Parts;
  llvm::cl::TokenizeWindowsCommandLine(Text, Saver, Parts);
  return {Parts.begin(), Parts.end()};
}

Expected<std::string> expandVariables(StringRef Text, StringRef Open,
                                      char Close, Variables Lookup) {
  std::string Result = Text.str();
  for (unsigned Count = 0;
       Count <= MostReplacements && Result.size() <= MostExpandedBytes;
       ++Count) {
    // The first to close is the innermost.
    size_t First = Result.find(Open);
    size_t End = First == std::string::npos
                     ? First
                     : Result.find(Close, First + Open.size());
    if (End == std::string::npos)
      return Result;
    size_t Begin = StringRef(Result).take_front(End).rfind(Open);
    std::optional<std::string> Value =
        Lookup(StringRef(Result).slice(Begin + Open.size(), End));
    if (!Value)
      return makeError("the variable " +
                       StringRef(Result).slice(Begin, End + 1) +
                       " has no value here");
    Result.replace(Begin, End + 1 - Begin, *Value);
  }
  return makeError("'" + Text.take_front(100) +
                   (Text.size() > 100 ? "..." : "") + "' takes more than " +
                   Twine(MostReplacements) + " replacements of variables, or " +
                   Twine(MostExpandedBytes >> 10) + " KiB");
}

ProjectFile::ProjectFile(StringRef Path, StringRef Wanted)
    : Path(Path), Folder(canonicalPath(path::parent_path(Path))),
      Chosen(Wanted) {}

Expected<Element> ProjectFile::load(StringRef File, StringRef Root) {
  auto Buffer = readLimited(File, MostXmlMiB);
  if (!Buffer)
    return Buffer.takeError();
  Result.Inputs.push_back(File.str());
  pugi::xml_document &Document = Documents.emplace_back();
  std::string Name = ("'" + path::filename(File) + "'").str();
  pugi::xml_parse_result Parsed = Document.load_buffer(
      (*Buffer)->getBufferStart(), (*Buffer)->getBufferSize());
  if (!Parsed)
    return makeError(Name + " is not XML: " + Parsed.description() +
                     " at offset " + Twine(Parsed.offset));
  struct : pugi::xml_tree_walker {
    bool for_each(Element &) override { return depth() < MostXmlDepth; }
  } DepthLimit;
  if (!Document.traverse(DepthLimit))
    return makeError(Name + " nests more than " + Twine(MostXmlDepth) +
                     " elements");
  if (Document.document_element().name() != Root)
    return makeError(Name + " does not open with <" + Root + ">");
  return Document.document_element();
}

Expected<Element>
ProjectFile::choose(ArrayRef<Element> All,
                    llvm::function_ref<StringRef(Element)> NameOf) {
  if (All.empty())
    return makeError("it has no configuration");
  const Element *Found = llvm::find_if(All, [&](Element Next) {
    return Chosen.empty() || NameOf(Next) == Chosen;
  });
  if (Found == All.end())
    return makeError("it has no configuration '" + Chosen + "', only '" +
                     llvm::join(llvm::map_range(All, NameOf), "', '") + "'");
  Choices = Chosen.empty() ? All.size() : 1;
  Chosen = NameOf(*Found);
  return *Found;
}

std::string ProjectFile::locate(StringRef Written) {
  std::string Whole = joinWindowsPaths(Folder, Written);
  if (!path::is_absolute(Whole))
    return Whole;
  llvm::ErrorOr<std::string> Right = Disk.correct(Whole);
  return Right ? *Right : Whole;
}

Error ProjectFile::add(StringRef Source, Words Command, StringRef Directory) {
  Entry &Compile = Result.Entries.emplace_back();
  Compile.File = Source;
  Compile.Command = std::move(Command);
  Compile.WindowsDirectory = Directory.empty() ? "." : Directory;
  return Budget.charge(Compile);
}

Error ProjectFile::addFailed(StringRef Source, Error Why) {
  Entry Compile{"", Source.str(), {}, nullptr, ".", toString(std::move(Why))};
  if (languageOfSuffix(Source).empty())
    return Error::success();
  return Budget.charge(Result.Entries.emplace_back(std::move(Compile)));
}

void ProjectFile::remark(const Twine &Text) {
  if (Recorded.insert(Text.str()).second)
    Remarks.push_back(Text.str());
}

void ProjectFile::lack(const Twine &Text) {
  if (Recorded.insert(Text.str()).second)
    Result.MissingPlaces.push_back(Text.str());
}

BuildDescription ProjectFile::finish(StringRef Compiler, StringRef Core) {
  placeEntries(Result.Entries, Folder);
  Result.Origin = llvm::formatv(
      "configuration '{0}'{1} of {2}: {3} for {4}", Chosen,
      Choices > 1 ? " (the first of " + llvm::utostr(Choices) + ")" : "",
      displayPath(canonicalPath(Path)), Compiler, Core);
  for (const std::string &Remark : Remarks)
    Result.Origin += "; " + Remark;
  return std::move(Result);
}

} // namespace clang::embedded_align::tool
