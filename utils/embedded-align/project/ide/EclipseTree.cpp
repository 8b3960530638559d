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
constexpr size_t MostExpressionBytes = 256;

bool isInResource(StringRef Resource, StringRef Folder) {
  return Folder.empty() || (Resource.consume_front(Folder) &&
                            (Resource.empty() || Resource.starts_with("/")));
}

/// Whether \p Text fits \p Pattern, where `?` is the expression \p Character.
static bool fitsWildcards(StringRef Pattern, StringRef Text,
                          StringRef Character = ".") {
  if (Pattern.find_first_of("*?") == StringRef::npos)
    return Pattern == Text;
  std::string Expression = "^";
  while (!Pattern.empty()) {
    if (Pattern.consume_front("**/")) {
      Expression += "(.*/)?";
    } else if (Pattern.consume_front("*")) {
      Expression += (Character + "*").str();
    } else if (Pattern.consume_front("?")) {
      Expression += Character;
    } else {
      Expression += llvm::Regex::escape(Pattern.take_front());
      Pattern = Pattern.drop_front();
    }
  }
  return llvm::Regex(Expression + "$").match(Text);
}

bool fitsPathPattern(StringRef Pattern, StringRef Path) {
  return fitsWildcards(Pattern, Path, "[^/]");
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
  if (auto Known = Resolved.find(Name); Known != Resolved.end())
    return Known->second;
  for (Element Own : Description.child("variableList").children("variable"))
    if (textAt(Own, "name") == Name) {
      std::optional<std::string> Value = expectedToOptional(
          resolve(pathOfUri(textAt(Own, "value")), Depth + 1));
      if (Value)
        Resolved[Name] = *Value;
      return Value;
    }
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

/// No answer for what Java and POSIX read differently, such as `\d`. Nor for a
/// count in braces, each of which multiplies the size of the automaton.
static std::optional<bool> fitsExpression(StringRef Expression, StringRef Text,
                                          bool HeedsCase) {
  static const llvm::Regex Unsupported(R"(\\[[:alnum:]]|\(\?|\{|\[[^]]*[\&])");
  if (Expression.size() > MostExpressionBytes || Unsupported.match(Expression))
    return std::nullopt;
  llvm::Regex Compiled(("^(" + Expression + ")$").str(),
                       HeedsCase ? llvm::Regex::NoFlags
                                 : llvm::Regex::IgnoreCase);
  return Compiled.isValid() ? std::optional(Compiled.match(Text))
                            : std::nullopt;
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
    return fitsExpression(Parts[5], Text, HeedsCase);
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
    if (!Fits)
      File.remark("the filter '" + textAt(Filter, "matcher/arguments") +
                  "' is not applied");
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
  // A symbolic link can lead back up.
  fs::UniqueID Identity(0, 0);
  if (!fs::getUniqueID(Folder, Identity) && !Entered.insert(Identity).second)
    return Error::success();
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
  Entered.erase(Identity);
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
