// A managed build compiles every source in the project's tree that its source
// entries leave in, with the options of the nearest folder or of the file.

#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/ide/EclipseOptions.h"
#include "utils/embedded-align/project/ide/EclipseTree.h"
#include "utils/embedded-align/project/ide/Readers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {
namespace {

class EclipseReader {
public:
  EclipseReader(ProjectFile &File, Element Description, Element Configuration)
      : File(File), Tree(File, Description), Configuration(Configuration) {}

  Expected<BuildDescription> read();

private:
  std::optional<std::string> variable(StringRef Name) const;
  bool isBuilt(StringRef Resource) const;
  EclipseOptions optionsFor(StringRef Resource) const;

  ProjectFile &File;
  EclipseTree Tree;
  Element Configuration;
};

} // namespace

std::optional<std::string> EclipseReader::variable(StringRef Name) const {
  if (Name == "ProjName" || Name == "project_name")
    return Tree.name().str();
  if (Name == "ConfigName")
    return File.Chosen;
  if (Name == "ProjDirPath" || Name == "project_loc")
    return File.Folder;
  if (Name == "workspace_loc" || Name == "WorkspaceDirPath")
    return Tree.variable("WORKSPACE_LOC");
  if (Name.consume_front("workspace_loc:")) {
    auto [Project, Resource] = Name.ltrim('/').split('/');
    if (Project == Tree.name())
      return expectedToOptional(Tree.locationOf(Resource));
    return (path::parent_path(File.Folder) + "/" + Name).str();
  }
  for (pugi::xpath_node Macro : Configuration.parent().parent().select_nodes(
           "storageModule/macros/stringMacro"))
    if (attributeOf(Macro.node(), "name") == Name)
      return attributeOf(Macro.node(), "value").str();
  return Tree.variable(Name);
}

static bool isExcluded(StringRef Inner, StringRef Patterns) {
  for (StringRef Pattern : llvm::split(Patterns, '|'))
    for (StringRef Up = Inner; !Up.empty(); Up = path::parent_path(Up))
      if (fitsPathPattern(Pattern.rtrim('/'), Up))
        return true;
  return false;
}

bool EclipseReader::isBuilt(StringRef Resource) const {
  auto Entries = Configuration.child("sourceEntries").children("entry");
  return Entries.begin() == Entries.end() ||
         llvm::any_of(Entries, [&](Element Entry) {
           StringRef Folder = attributeOf(Entry, "name").trim('/');
           return isInResource(Resource, Folder) &&
                  !isExcluded(Resource.drop_front(Folder.size()).ltrim('/'),
                              attributeOf(Entry, "excluding"));
         });
}

EclipseOptions EclipseReader::optionsFor(StringRef Resource) const {
  auto PathOf = [](Element Info) { return attributeOf(Info, "resourcePath"); };
  SmallVector<Element> Infos;
  for (Element Info : Configuration.children())
    if (StringRef(Info.name()).ends_with("Info") &&
        isInResource(Resource, PathOf(Info)))
      Infos.push_back(Info);
  llvm::sort(Infos,
             [&](Element A, Element B) { return PathOf(A) < PathOf(B); });
  EclipseOptions Options(languageOfSuffix(Resource) == "c++");
  for (Element Info : Infos)
    Options.override(Info);
  return Options;
}

Expected<BuildDescription> EclipseReader::read() {
  if (Configuration.select_node(
          "folderInfo/toolChain/builder[@managedBuildOn='false']"))
    return makeError("it is built by a makefile of its own; give -p the log of "
                     "'make -n'");
  std::string Core = optionsFor("").core();
  if (Core.empty())
    return makeError("its configuration '" + File.Chosen +
                     "' names no Arm core or STM32 device that is known; give "
                     "-p the log of a build");
  Expected<EclipseTree::Contents> Found = Tree.list();
  if (!Found)
    return Found.takeError();
  auto Expand = [&](StringRef Text) -> std::optional<std::string> {
    Expected<std::string> Value = expandVariables(
        Text, "${", '}', [&](StringRef Name) { return variable(Name); });
    if (Value)
      return *Value;
    File.lack(toString(Value.takeError()));
    return std::nullopt;
  };
  for (StringRef Resource : Found->Sources) {
    if (!isBuilt(Resource))
      continue;
    // The compiler runs in a folder that is named after the configuration.
    Expected<std::string> Source = Tree.locationOf(Resource);
    if (Error Bad =
            Source ? File.add(*Source, optionsFor(Resource).command(Expand),
                              File.Chosen)
                   : File.addFailed(Resource, Source.takeError()))
      return Bad;
  }
  for (StringRef Resource : Found->LostFolders) {
    if (!isBuilt(Resource))
      continue;
    Expected<std::string> Folder = Tree.locationOf(Resource);
    Error Why =
        Folder ? makeError("the linked folder '" + *Folder + "' cannot be read")
               : Folder.takeError();
    if (Error Bad = File.addFailed((Resource + "/*.c").str(), std::move(Why)))
      return Bad;
  }
  return File.finish("GCC", Core);
}

Expected<BuildDescription> readEclipse(ProjectFile &File) {
  Expected<Element> Root = File.load(File.Path, "cproject");
  if (!Root)
    return Root.takeError();
  std::vector<Element> All;
  for (pugi::xpath_node Found : Root->select_nodes(
           "storageModule/cconfiguration/storageModule/configuration"))
    All.push_back(Found.node());
  Expected<Element> Configuration =
      File.choose(All, [](Element E) { return attributeOf(E, "name"); });
  if (!Configuration)
    return Configuration.takeError();
  Expected<Element> Description =
      File.load(File.Folder + "/.project", "projectDescription");
  if (!Description)
    return Description.takeError();
  return EclipseReader(File, *Description, *Configuration).read();
}

} // namespace clang::embedded_align::tool
