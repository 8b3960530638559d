// A target of µVision has groups of files. Each of the three levels has the
// same settings: lists add up, and a check box is 0, 1, or 2 for "as above".

#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/ide/Packs.h"
#include "utils/embedded-align/project/ide/Readers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {
namespace {

/// The `<Cads>` of a file, its group and the target, in that order.
struct Levels {
  SmallVector<Element, 3> All;

  bool isOn(const char *Box) const {
    for (Element Level : All)
      if (StringRef State = textAt(Level, Box); State == "0" || State == "1")
        return State == "1";
    return false;
  }

  /// The entry of \p Choices that a menu selects. Its first is "default".
  StringRef choice(const char *Menu, ArrayRef<StringRef> Choices) const {
    for (Element Level : All)
      if (unsigned Index = Level.child(Menu).text().as_uint())
        return Index <= Choices.size() ? Choices[Index - 1] : "";
    return "";
  }
};

class KeilReader {
public:
  KeilReader(ProjectFile &File, Element Root, Element Target)
      : File(File), Root(Root), Target(Target),
        Device(Target.first_element_by_path("TargetOption/TargetCommonOption")),
        Tools(Target.first_element_by_path("TargetOption/TargetArmAds")),
        // Versions of µVision before the menu record only the last compiler.
        IsClang(Target.child("uAC6")
                    ? textAt(Target, "uAC6") == "1"
                    : textAt(Target, "pCCUsed").starts_with("6")) {}

  Expected<BuildDescription> read();

private:
  Words targetOptions() const;
  Words armccOptions(const Levels &Settings, bool IsCxx) const;
  Words armclangOptions(const Levels &Settings, bool IsCxx) const;
  Expected<std::string> expand(StringRef Path) const;
  Words includesOf(Element Level);
  Error readPacks();
  bool isForTarget(Element Item) const;
  Error addSource(StringRef Written, const Levels &Settings, bool IsCxx);

  ProjectFile &File;
  Element Root, Target, Device, Tools;
  bool IsClang;
  std::string Core;
  Words FromPacks;
};

} // namespace

Words KeilReader::targetOptions() const {
  Element Misc = Tools.child("ArmAdsMisc");
  // 0 and 1 are a unit that is absent and one that is not used.
  unsigned Unit = Misc.child("RvdsVP").text().as_uint();
  bool IsBigEndian = textAt(Misc, "BigEnd") == "1";
  Words Options;
  if (IsClang) {
    std::string Name = StringRef(Core).lower();
    if (StringRef(Name).ends_with("+"))
      Name.replace(Name.size() - 1, 1, "plus");
    Options = {"armclang", "--target=arm-arm-none-eabi", "-mcpu=" + Name,
               Unit < 2 ? "-mfloat-abi=soft" : "-mfloat-abi=hard",
               IsBigEndian ? "-mbig-endian" : "-mlittle-endian"};
    if (Unit == 2 && Name == "cortex-m7")
      Options.emplace_back("-mfpu=fpv5-sp-d16");
    if (textAt(Misc, "nSecure") == "1")
      Options.emplace_back("-mcmse");
  } else {
    Options = {"armcc",
               "--cpu=" + Core +
                   (Unit < 2    ? ""
                    : Unit == 2 ? ".fp.sp"
                                : ".fp.dp"),
               IsBigEndian ? "--bigend" : "--littleend"};
    if (Unit < 2)
      Options.emplace_back("--fpu=softvfp");
  }
  StringRef Version = textAt(Target, "pCCUsed").split(':').first;
  if (Version.starts_with(IsClang ? "6" : "5"))
    Options.push_back(("-D__ARMCC_VERSION=" + Version).str());
  if (textAt(Misc, "useUlib") == "1")
    Options.emplace_back("-D__MICROLIB");
  Options.emplace_back("-D__UVISION_VERSION=536");
  return Options;
}

Words KeilReader::armccOptions(const Levels &Settings, bool IsCxx) const {
  Words Options = {Settings.choice("Optim", {"-O0", "-O1", "-O2", "-O3"}).str(),
                   IsCxx                   ? "--cpp"
                   : Settings.isOn("uC99") ? "--c99"
                                           : "--c90"};
  for (auto [Box, Option] : {std::pair("oTime", "-Otime"),
                             {"EnumInt", "--enum_is_int"},
                             {"PlainCh", "--signed_chars"},
                             {"uGnu", "--gnu"},
                             {"uThumb", "--thumb"}})
    if (Settings.isOn(Box))
      Options.emplace_back(Option);
  return Options;
}

Words KeilReader::armclangOptions(const Levels &Settings, bool IsCxx) const {
  StringRef Standard =
      IsCxx ? Settings.choice("v6LangP",
                              {"c++98", "gnu++98", "c++11", "gnu++11", "c++03",
                               "c++14", "gnu++14", "c++17", "gnu++17"})
            : Settings.choice("v6Lang",
                              {"c90", "gnu90", "c99", "gnu99", "c11", "gnu11"});
  return {IsCxx ? "-xc++" : "-xc",
          Standard.empty() ? "" : ("-std=" + Standard).str(),
          Settings
              .choice("Optim", {"-O0", "-O1", "-O2", "-O3", "-Ofast", "-Os",
                                "-Oz", "-Omax"})
              .str(),
          Settings.isOn("PlainCh") ? "-fsigned-char" : "-funsigned-char",
          Settings.isOn("vShortEn") ? "-fshort-enums" : "",
          Settings.isOn("vShortWch") ? "-fshort-wchar" : ""};
}

/// Expands the key sequence for the project's folder, and `$(VARIABLE)`.
Expected<std::string> KeilReader::expand(StringRef Path) const {
  Path = Path.trim().trim('"');
  std::string Start = Path.consume_front("$P") ? File.Folder + "/" : "";
  if (Path.starts_with("$") && !Path.starts_with("$("))
    return makeError("the key sequence " + Path.take_front(2) +
                     " has no value here");
  return expandVariables(Start + Path.str(), "$(", ')',
                         llvm::sys::Process::GetEnv);
}

Words KeilReader::includesOf(Element Level) {
  Words Folders;
  for (StringRef Written :
       llvm::split(textAt(Level, "VariousControls/IncludePath"), ';')) {
    if (Expected<std::string> Folder = expand(Written); !Folder)
      File.lack(toString(Folder.takeError()));
    else if (!Folder->empty())
      Folders.push_back(*Folder);
  }
  return Folders;
}

bool KeilReader::isForTarget(Element Item) const {
  Element Use = Item.child("targetInfos")
                    .find_child_by_attribute("name", File.Chosen.c_str());
  return Use && attributeOf(Use, "excluded") != "1";
}

/// Reads the "run-time environment": the components that come from packs.
Error KeilReader::readPacks() {
  Packs Installed(File);
  Words Includes = includesOf(Tools.child("Cads"));
  auto Append = [&](Expected<Words> Options) -> Error {
    if (Options)
      llvm::append_range(FromPacks, *Options);
    return Options.takeError();
  };
  bool HasComponents = false;
  for (pugi::xpath_node Found :
       Root.select_nodes("RTE/apis/api | RTE/components/component")) {
    Element Component = Found.node();
    if (!isForTarget(Component))
      continue;
    HasComponents = true;
    if (attributeOf(Component, "Cclass") == "CMSIS" &&
        attributeOf(Component, "Cgroup") == "CORE") {
      llvm::append_range(
          FromPacks,
          Installed.core(attributeOf(Component.child("package"), "version"),
                         Includes));
      continue;
    }
    File.remark("sources that stay inside packs are not analysed");
    if (Error Bad = Append(Installed.component(Component)))
      return Bad;
  }
  if (HasComponents) {
    std::string Generated = File.Chosen;
    std::replace(Generated.begin(), Generated.end(), ' ', '_');
    FromPacks.insert(FromPacks.end(),
                     {"-D_RTE_", "-IRTE/_" + Generated, "-IRTE"});
  }
  for (Element Copy : Root.child("RTE").child("files").children("file"))
    if (isForTarget(Copy) && attributeOf(Copy, "category") == "header")
      FromPacks.insert(FromPacks.begin(),
                       ("-I" + path::parent_path(textAt(Copy, "instance"),
                                                 path::Style::windows))
                           .str());
  StringRef Pack = textAt(Device, "PackID");
  if (Pack.empty())
    return Error::success();
  return Append(Installed.device(Pack, textAt(Device, "Device")));
}

/// Commas or spaces part the macros, outside quotes and parentheses.
static Words splitMacros(StringRef Text) {
  std::string Spaced = Text.str();
  bool InQuotes = false;
  int Depth = 0;
  for (char &C : Spaced) {
    InQuotes ^= C == '"';
    Depth += (C == '(') - (C == ')');
    if (C == ',' && !InQuotes && Depth <= 0)
      C = ' ';
  }
  return splitOptions(Spaced);
}

Error KeilReader::addSource(StringRef Written, const Levels &Settings,
                            bool IsCxx) {
  Expected<std::string> Source = expand(Written);
  if (!Source)
    return File.addFailed(Written, Source.takeError());
  Words Command = targetOptions();
  llvm::append_range(Command, IsClang ? armclangOptions(Settings, IsCxx)
                                      : armccOptions(Settings, IsCxx));
  for (Element Level : Settings.All)
    for (const std::string &Folder : includesOf(Level))
      Command.push_back("-I" + Folder);
  llvm::append_range(Command, FromPacks);
  for (Element Level : llvm::reverse(Settings.All)) {
    Element Lists = Level.child("VariousControls");
    for (const std::string &Macro : splitMacros(textAt(Lists, "Define")))
      Command.push_back("-D" + Macro);
    for (const std::string &Macro : splitMacros(textAt(Lists, "Undefine")))
      Command.push_back("-U" + Macro);
    llvm::append_range(Command, splitOptions(textAt(Lists, "MiscControls")));
  }
  llvm::erase(Command, "");
  return File.add(*Source, std::move(Command));
}

Expected<BuildDescription> KeilReader::read() {
  if (!Tools)
    return makeError("its target '" + File.Chosen + "' is built with '" +
                     textAt(Target, "ToolsetName") +
                     "', and only Arm's compilers are modelled");
  Core = textAt(Tools, "ArmAdsMisc/AdsCpuType").trim('"');
  if (Core.empty())
    Core = textAt(Device, "Cpu").split("CPUTYPE(\"").second.split('"').first;
  if (Core.empty())
    return makeError("its target '" + File.Chosen + "' names no core");
  if (Error Bad = readPacks())
    return Bad;

  Element Common = Tools.child("Cads");
  for (Element Group : Target.child("Groups").children("Group")) {
    if (textAt(Group, "GroupOption/CommonProperty/IncludeInBuild") == "0")
      continue;
    for (Element Source : Group.child("Files").children("File")) {
      // These are the types of C and C++.
      StringRef Type = textAt(Source, "FileType");
      if ((Type != "1" && Type != "8") ||
          textAt(Source, "FileOption/CommonProperty/IncludeInBuild") == "0")
        continue;
      Levels Settings{
          {Source.first_element_by_path("FileOption/FileArmAds/Cads"),
           Group.first_element_by_path("GroupOption/GroupArmAds/Cads"),
           Common}};
      if (Error Bad =
              addSource(textAt(Source, "FilePath"), Settings, Type == "8"))
        return Bad;
    }
  }
  for (Element Copy : Root.child("RTE").child("files").children("file")) {
    StringRef Source = textAt(Copy, "instance"),
              Language = languageOfSuffix(Source);
    if (isForTarget(Copy) && !Language.empty() &&
        attributeOf(Copy, "category").starts_with("source"))
      if (Error Bad = addSource(Source, {{Common}}, Language == "c++"))
        return Bad;
  }
  return File.finish(IsClang ? "armclang" : "armcc", Core);
}

Expected<BuildDescription> readKeil(ProjectFile &File) {
  Expected<Element> Root = File.load(File.Path, "Project");
  if (!Root)
    return Root.takeError();
  auto All = Root->child("Targets").children("Target");
  Expected<Element> Target =
      File.choose(std::vector<Element>(All.begin(), All.end()),
                  [](Element E) { return textAt(E, "TargetName"); });
  if (!Target)
    return Target.takeError();
  return KeilReader(File, *Root, *Target).read();
}

} // namespace clang::embedded_align::tool
