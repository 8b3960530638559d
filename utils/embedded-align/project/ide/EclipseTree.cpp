#include "utils/embedded-align/project/ide/EclipseTree.h"
#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr size_t MostWalked = 200'000;
constexpr unsigned MostVariableDepth = 8;

bool isInResource(StringRef Resource, StringRef Folder) {
  return Folder.empty() || (Resource.consume_front(Folder) &&
                            (Resource.empty() || Resource.starts_with("/")));
}

bool fitsWildcards(StringRef Pattern, StringRef Name) {
  if (Pattern.find_first_of("*?") == StringRef::npos)
    return Pattern == Name;
  std::string Expression = "^";
  for (const char &C : Pattern)
    Expression += C == '*'   ? ".*"
                  : C == '?' ? "."
                             : llvm::Regex::escape(StringRef(&C, 1));
  return llvm::Regex(Expression + "$").match(Name);
}

static std::string pathOfUri(StringRef Uri) {
  // As in "file:/C:/sdk".
  if (Uri.consume_front("file:") && Uri.substr(2).starts_with(":"))
    Uri = Uri.drop_front();
  std::string Path;
  for (; !Uri.empty(); Uri = Uri.drop_front()) {
    uint8_t Byte = Uri.front();
    if (Byte == '%' && Uri.size() > 2 &&
        llvm::tryGetHexFromNibbles(Uri[1], Uri[2], Byte))
      Uri = Uri.drop_front(2);
    Path += static_cast<char>(Byte);
  }
  return Path;
}

static std::string locationIn(Element Link) {
  return Link.child("location") ? textAt(Link, "location").str()
                                : pathOfUri(textAt(Link, "locationURI"));
}

EclipseTree::EclipseTree(ProjectFile &File, Element Description)
    : File(File), Description(Description) {
  for (Element Link : Description.child("linkedResources").children("link"))
    if (!StringRef(locationIn(Link)).starts_with("virtual:"))
      Links[textAt(Link, "name").str()] = Link;
}

std::optional<std::string> EclipseTree::variable(StringRef Name) const {
  return variable(Name, 0);
}

std::optional<std::string> EclipseTree::variable(StringRef Name,
                                                 unsigned Depth) const {
  if (Depth > MostVariableDepth)
    return std::nullopt;
  if (Name == "PROJECT_LOC")
    return File.Folder;
  // A workspace is not kept with its projects, but mostly holds them.
  if (Name == "WORKSPACE_LOC" || Name == "PARENT_LOC")
    return path::parent_path(File.Folder).str();
  if (uint8_t Steps = 0; Name.consume_front("PARENT-") &&
                         !Name.consumeInteger(10, Steps) &&
                         Name.consume_front("-")) {
    std::optional<std::string> Folder = variable(Name, Depth + 1);
    while (Folder && Steps--)
      Folder = joinWindowsPaths(*Folder, "..");
    return Folder;
  }
  for (Element Own : Description.child("variableList").children("variable"))
    if (textAt(Own, "name") == Name)
      return expectedToOptional(
          resolve(pathOfUri(textAt(Own, "value")), Depth + 1));
  return llvm::sys::Process::GetEnv(Name);
}

/// A location that is not absolute opens with a variable, bare or in braces.
Expected<std::string> EclipseTree::resolve(StringRef Location,
                                           unsigned Depth) const {
  std::string Text = Location.str();
  if (auto [First, Rest] = Location.split('/');
      !First.empty() && !First.contains(':') && !First.contains('$'))
    Text = ("${" + First + "}/" + Rest).str();
  return expandVariables(Text, "${", '}',
                         [&](StringRef Name) { return variable(Name, Depth); });
}

Expected<std::string> EclipseTree::locationOf(StringRef Resource) const {
  for (StringRef Up = Resource; !Up.empty(); Up = path::parent_path(Up))
    if (auto Link = Links.find(Up); Link != Links.end()) {
      Expected<std::string> Start = resolve(locationIn(Link->second), 0);
      if (!Start)
        return Start.takeError();
      return *Start + Resource.drop_front(Up.size()).str();
    }
  return (File.Folder + "/" + Resource).str();
}

/// The arguments are "1.0-ATTRIBUTE-matches-CASE-REGEX-PATTERN". A filter on
/// anything but a name gives no answer.
static std::optional<bool> matches(Element Matcher, StringRef Resource) {
  SmallVector<StringRef, 6> Parts;
  textAt(Matcher, "arguments").split(Parts, '-', 5);
  if (Parts.size() < 6 ||
      (Parts[1] != "name" && Parts[1] != "projectRelativePath"))
    return std::nullopt;
  StringRef Text = Parts[1] == "name" ? path::filename(Resource) : Resource;
  bool HeedsCase = Parts[3] == "true";
  if (Parts[4] == "true")
    return llvm::Regex(("^(" + Parts[5] + ")$").str(),
                       HeedsCase ? llvm::Regex::NoFlags
                                 : llvm::Regex::IgnoreCase)
        .match(Text);
  return HeedsCase ? fitsWildcards(Parts[5], Text)
                   : fitsWildcards(Parts[5].lower(), Text.lower());
}

bool EclipseTree::isFiltered(StringRef Resource, bool IsFolder) const {
  enum { IncludeOnly = 1, Files = 4, Folders = 8, Inherited = 16 };
  bool HasList = false, IsListed = false;
  StringRef Parent = path::parent_path(Resource);
  for (Element Filter :
       Description.child("filteredResources").children("filter")) {
    unsigned Type = Filter.child("type").text().as_uint();
    StringRef Owner = textAt(Filter, "name");
    if (!(Type & (IsFolder ? Folders : Files)) ||
        !(Type & Inherited ? isInResource(Parent, Owner) : Parent == Owner))
      continue;
    std::optional<bool> Fits = matches(Filter.child("matcher"), Resource);
    if (Type & IncludeOnly) {
      HasList = true;
      IsListed |= Fits.value_or(true);
    } else if (Fits.value_or(false)) {
      return true;
    }
  }
  return HasList && !IsListed;
}

Error EclipseTree::walk(StringRef Resource, StringRef Folder, Contents &Out) {
  std::error_code Code;
  for (fs::directory_iterator Next(Folder, Code), End; !Code && Next != End;
       Next.increment(Code)) {
    if (++Walked > MostWalked)
      return makeError("its folders hold more than " + Twine(MostWalked) +
                       " files");
    StringRef Name = path::filename(Next->path());
    std::string Inner = (Resource + (Resource.empty() ? "" : "/") + Name).str();
    bool IsFolder = fs::is_directory(Next->path());
    if (Name.starts_with(".") || Links.count(Inner) ||
        (!IsFolder && languageOfSuffix(Name).empty()) ||
        isFiltered(Inner, IsFolder))
      continue;
    if (!IsFolder)
      Out.Sources.push_back(Inner);
    else if (Error Bad = walk(Inner, Next->path(), Out))
      return Bad;
  }
  if (Code)
    Out.LostFolders.push_back(Resource.str());
  return Error::success();
}

Expected<EclipseTree::Contents> EclipseTree::list() {
  Contents Found;
  if (Error Bad = walk("", File.Folder, Found))
    return Bad;
  for (const auto &[Resource, Link] : Links) {
    if (textAt(Link, "type") != "2") {
      if (!languageOfSuffix(Resource).empty())
        Found.Sources.push_back(Resource);
    } else if (auto Folder = expectedToOptional(locationOf(Resource))) {
      if (Error Bad = walk(Resource, File.locate(*Folder), Found))
        return Bad;
    } else {
      Found.LostFolders.push_back(Resource);
    }
  }
  llvm::sort(Found.Sources);
  return Found;
}

} // namespace clang::embedded_align::tool
