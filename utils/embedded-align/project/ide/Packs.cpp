#include "utils/embedded-align/project/ide/Packs.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

/// The folder of that version of a pack, or else of the newest, or nothing.
static std::string findPack(StringRef Vendor, StringRef Name,
                            StringRef Version) {
  std::optional<std::string> Root =
      llvm::sys::Process::GetEnv("CMSIS_PACK_ROOT");
  if (!Root)
    return "";
  std::string Newest;
  std::error_code Code;
  for (fs::directory_iterator
           Next(absolutePath(*Root) + "/" + Vendor + "/" + Name, Code),
       End;
       !Code && Next != End; Next.increment(Code)) {
    if (path::filename(Next->path()) == Version)
      return Next->path();
    if (StringRef(Next->path()).compare_numeric(Newest) > 0)
      Newest = Next->path();
  }
  return Newest;
}

static void lackPack(ProjectFile &Project, StringRef Vendor, StringRef Name) {
  Project.lack("the pack " + Vendor + "." + Name +
               " is not installed; unpack it as $CMSIS_PACK_ROOT/" + Vendor +
               "/" + Name + "/VERSION");
}

Expected<Packs::Pack> Packs::open(StringRef Vendor, StringRef Name,
                                  StringRef Version) {
  std::string Folder = findPack(Vendor, Name, Version);
  if (Folder.empty()) {
    lackPack(Project, Vendor, Name);
    return Pack();
  }
  Element &Known = Descriptions[Folder];
  if (!Known)
    if (Error Bad =
            Project
                .load((Folder + "/" + Vendor + "." + Name + ".pdsc").str(),
                      "package")
                .moveInto(Known))
      return Bad;
  return Pack{Folder, Known};
}

static std::string includeFor(StringRef Pack, StringRef Name, bool IsHeader) {
  std::string Path = joinWindowsPaths(Pack, Name);
  return ("-I" + (IsHeader ? path::parent_path(Path) : StringRef(Path))).str();
}

/// A component of a bundle has the class of that, and an API has no variant.
static bool offers(Element Offered, Element Wanted) {
  auto Agrees = [&](const char *Name) {
    Element Owner = Offered.attribute(Name) ? Offered : Offered.parent();
    return attributeOf(Owner, Name) == attributeOf(Wanted, Name);
  };
  return Agrees("Cclass") && Agrees("Cgroup") &&
         (StringRef(Offered.name()) == "api" ||
          (Agrees("Csub") && Agrees("Cvariant") &&
           (!Wanted.attribute("condition") || Agrees("condition"))));
}

Expected<Words> Packs::component(Element Wanted) {
  Element Named = Wanted.child("package");
  Expected<Pack> From =
      open(attributeOf(Named, "vendor"), attributeOf(Named, "name"),
           attributeOf(Named, "version"));
  if (!From)
    return From.takeError();
  Words Options;
  for (pugi::xpath_node Offered : From->Description.select_nodes(
           "apis/api | components/component | components/bundle/component")) {
    if (!offers(Offered.node(), Wanted))
      continue;
    for (Element File : Offered.node().child("files").children("file")) {
      StringRef Kind = attributeOf(File, "category");
      // The project has its own copy of a file that is to be configured.
      if ((Kind == "header" || Kind == "include") && !File.attribute("attr"))
        Options.push_back(includeFor(From->Folder, attributeOf(File, "name"),
                                     Kind == "header"));
    }
  }
  return Options;
}

Expected<Words> Packs::device(StringRef ID, StringRef Device) {
  auto [Vendor, Rest] = ID.split('.');
  Expected<Pack> From =
      open(Vendor, Rest.split('.').first, Rest.split('.').second);
  if (!From)
    return From.takeError();
  Element Level = From->Description.child("devices").find_node([&](Element E) {
    return attributeOf(E, "Dname") == Device ||
           attributeOf(E, "Dvariant") == Device;
  });
  // A device inherits from its subfamily and family.
  StringRef Header, Define;
  for (; Level; Level = Level.parent())
    for (Element Compile : Level.children("compile")) {
      Header = Header.empty() ? attributeOf(Compile, "header") : Header;
      Define = Define.empty() ? attributeOf(Compile, "define") : Define;
    }
  Words Options;
  if (!Header.empty())
    Options.push_back(includeFor(From->Folder, Header, /*IsHeader=*/true));
  for (const std::string &Macro : splitOptions(Define))
    Options.push_back("-D" + Macro);
  return Options;
}

/// Where the versions of CMSIS keep the core's headers.
static std::string coreHeadersIn(const Twine &Cmsis) {
  for (StringRef Below : {"/Core/Include", "/Include"})
    if (fs::exists(Cmsis + Below + "/core_cm0.h") ||
        fs::exists(Cmsis + Below + "/cmsis_compiler.h"))
      return (Cmsis + Below).str();
  return "";
}

Words Packs::core(StringRef Version, ArrayRef<std::string> Includes) {
  if (std::string Folder = findPack("ARM", "CMSIS", Version); !Folder.empty())
    if (std::string Found = coreHeadersIn(Folder + "/CMSIS"); !Found.empty())
      return {"-I" + Found};
  for (StringRef Include : Includes) {
    std::string Folder = Project.locate(Include);
    for (StringRef Up = Folder; !Up.empty(); Up = path::parent_path(Up)) {
      if (!path::filename(Up).equals_insensitive("CMSIS"))
        continue;
      if (std::string Found = coreHeadersIn(Up); !Found.empty()) {
        Project.remark(displayPath(Found) +
                       " stands in for the pack ARM.CMSIS");
        return {"-I" + Found};
      }
    }
  }
  lackPack(Project, "ARM", "CMSIS");
  return {};
}

} // namespace clang::embedded_align::tool
