// A configuration of Embedded Workbench has a page of options for each tool. A
// group or a file that overrides the compiler's has a whole page of its own.

#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/ide/Packs.h"
#include "utils/embedded-align/project/ide/Readers.h"
#include "utils/embedded-align/project/ide/Stm32.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

static Element childNamed(Element Parent, const char *Kind, StringRef Name) {
  for (Element Child : Parent.children(Kind))
    if (textAt(Child, "name") == Name)
      return Child;
  return {};
}

static Element pageOf(Element Configuration, StringRef Tool) {
  return childNamed(Configuration, "settings", Tool).child("data");
}

static Words statesOf(Element Page, StringRef Option) {
  Words States;
  for (Element State : childNamed(Page, "option", Option).children("state"))
    if (StringRef Text = StringRef(State.child_value()).trim(); !Text.empty())
      States.push_back(Text.str());
  return States;
}

static StringRef stateOf(Element Page, StringRef Option) {
  return textAt(childNamed(Page, "option", Option), "state");
}

/// The cores by their places in the IDE's menu.
static StringRef coreNumbered(StringRef Number) {
  static constexpr std::pair<StringRef, StringRef> Cores[] = {
      {"0", "ARM7TDMI"},   {"1", "ARM7TDMI-S"},  {"6", "ARM9TDMI"},
      {"34", "Cortex-M0"}, {"35", "Cortex-M0+"}, {"36", "Cortex-M1"},
      {"38", "Cortex-M3"}, {"39", "Cortex-M4"},  {"40", "Cortex-M4F"},
      {"41", "Cortex-M7"}, {"42", "Cortex-R4"},  {"44", "Cortex-R5"},
      {"50", "Cortex-A5"}, {"52", "Cortex-A7"},  {"53", "Cortex-A8"},
      {"54", "Cortex-A9"}, {"55", "Cortex-A15"}, {"58", "Cortex-M23"},
      {"59", "Cortex-M33"}};
  for (auto [Place, Name] : Cores)
    if (Place == Number)
      return Name;
  return "";
}

namespace {

class IarReader {
public:
  IarReader(ProjectFile &File, Element Configuration)
      : File(File), General(pageOf(Configuration, "General")),
        Compiler(pageOf(Configuration, "ICCARM")) {}

  Expected<BuildDescription> read(Element Root);

private:
  Error readVariables();
  Expected<std::string> expand(StringRef Text) const;
  Words expandAll(const Words &Texts);
  void readTarget();
  Words commandFor(Element Page, StringRef Source);
  Error addMembers(Element Group, Element Page);

  ProjectFile &File;
  Element General, Compiler;
  llvm::StringMap<std::string> Values;
  std::string Core;
  Words ForTarget, FromPacks;
};

} // namespace

/// The user's own variables are kept beside the workspace file.
Error IarReader::readVariables() {
  Values = {{"PROJ_DIR", File.Folder},
            {"PROJ_PATH", File.Path},
            {"PROJ_FNAME", path::stem(File.Path).str()},
            {"CONFIG_NAME", File.Chosen}};
  Words Files;
  std::error_code Code;
  for (llvm::sys::fs::directory_iterator Next(File.Folder, Code), End;
       !Code && Next != End; Next.increment(Code)) {
    StringRef Suffix = path::extension(Next->path());
    if (Suffix.equals_insensitive(".eww"))
      Values["WS_DIR"] = File.Folder;
    if (Suffix.equals_insensitive(".custom_argvars"))
      Files.push_back(Next->path());
  }
  llvm::sort(Files);
  for (StringRef Path : Files) {
    Expected<Element> Root = File.load(Path, "iarUserArgVars");
    if (!Root)
      return Root.takeError();
    for (Element Group : Root->children("group"))
      for (Element Variable : Group.children("variable"))
        if (attributeOf(Group, "active") != "false")
          Values.try_emplace(textAt(Variable, "name"),
                             textAt(Variable, "value").str());
  }
  return Error::success();
}

Expected<std::string> IarReader::expand(StringRef Text) const {
  return expandVariables(
      Text, "$", '$', [&](StringRef Name) -> std::optional<std::string> {
        if (auto Found = Values.find(Name); Found != Values.end())
          return Found->second;
        if (Name.consume_front("_") && Name.consume_back("_"))
          return llvm::sys::Process::GetEnv(Name);
        return std::nullopt;
      });
}

/// Leaves out the paths that cannot be expanded.
Words IarReader::expandAll(const Words &Texts) {
  Words Paths;
  for (StringRef Text : Texts)
    if (Expected<std::string> Path = expand(Text.trim('"')))
      Paths.push_back(*Path);
    else
      File.lack(toString(Path.takeError()));
  return Paths;
}

void IarReader::readTarget() {
  // With a device selected, the IDE takes the core from its own database, and
  // the one in the file can be left from another project.
  if (stateOf(General, "OGCoreOrChip") == "1")
    Core = stm32Core(stateOf(General, "OGChipSelectEditMenu"),
                     statesOf(Compiler, "CCDefines"));
  StringRef Number = stateOf(General, "CoreVariant");
  if (Core.empty())
    Core = coreNumbered(Number.empty() ? stateOf(General, "Variant") : Number);
  // The menu of units was numbered anew in version 7.
  StringRef Unit = stateOf(General, "FPU2");
  bool IsSingle = Unit.empty() ? stateOf(General, "FPU") == "5"
                               : Unit == "4" || Unit == "6";
  if (Unit.empty())
    Unit = stateOf(General, "FPU");
  ForTarget = {"iccarm", Unit.empty() || Unit == "0" ? "--fpu=None"
                         : IsSingle                  ? "--fpu=VFPv4_sp"
                                                     : "--fpu=VFPv4"};
  if (!Core.empty())
    ForTarget.push_back("--cpu=" + Core);
  if (stateOf(General, "GEndianMode") == "1")
    ForTarget.emplace_back("--endian=big");
  if (stateOf(General, "TrustZone") == "1" &&
      stateOf(General, "TrustZoneModes") == "0")
    ForTarget.emplace_back("--cmse");
  if (stateOf(General, "OGUseCmsis") == "1")
    FromPacks =
        Packs(File).core("", expandAll(statesOf(Compiler, "CCIncludePath2")));
}

Words IarReader::commandFor(Element Page, StringRef Source) {
  Words Command = ForTarget;
  StringRef Language = stateOf(Page, "IccLang");
  if (Language == "1" || (Language == "2" && languageOfSuffix(Source) == "c++"))
    Command.emplace_back("--c++");
  else if (stateOf(Page, "IccCDialect") == "0")
    Command.emplace_back("--c89");
  if (stateOf(Page, "CCSignedPlainChar") == "0")
    Command.emplace_back("--char_is_signed");
  if (stateOf(Page, "IProcessorMode2") == "0")
    Command.emplace_back("--cpu_mode=arm");
  StringRef Level = stateOf(Page, "CCOptLevel");
  StringRef Goal = stateOf(Page, "CCOptStrategy");
  Command.emplace_back(Level == "1"   ? "-Ol"
                       : Level == "2" ? "-Om"
                       : Level != "3" ? "-On"
                       : Goal == "1"  ? "-Ohz"
                       : Goal == "2"  ? "-Ohs"
                                      : "-Oh");
  for (const std::string &Macro : statesOf(Page, "CCDefines"))
    Command.push_back("-D" + expectedToOptional(expand(Macro)).value_or(Macro));
  for (const std::string &Folder : expandAll(statesOf(Page, "CCIncludePath2")))
    Command.push_back("-I" + Folder);
  llvm::append_range(Command, FromPacks);
  for (StringRef Header : statesOf(Page, "PreInclude"))
    Command.push_back(
        "--preinclude=" +
        expectedToOptional(expand(Header)).value_or(Header.str()));
  if (stateOf(Page, "IExtraOptionsCheck") == "1")
    for (StringRef Line : statesOf(Page, "IExtraOptions"))
      for (const std::string &Word : splitOptions(Line))
        Command.push_back(expectedToOptional(expand(Word)).value_or(Word));
  return Command;
}

Error IarReader::addMembers(Element Group, Element Page) {
  for (Element Member : Group.children()) {
    StringRef Kind = Member.name(), Written = textAt(Member, "name");
    if (Member.child("excluded").find_child([&](Element In) {
          return In.child_value() == File.Chosen;
        }))
      continue;
    Element Own =
        pageOf(childNamed(Member, "configuration", File.Chosen), "ICCARM");
    if (Kind == "group")
      if (Error Bad = addMembers(Member, Own ? Own : Page))
        return Bad;
    if (Kind != "file" || languageOfSuffix(Written).empty())
      continue;
    Expected<std::string> Source = expand(Written);
    if (Error Bad =
            Source ? File.add(*Source, commandFor(Own ? Own : Page, *Source))
                   : File.addFailed(Written, Source.takeError()))
      return Bad;
  }
  return Error::success();
}

Expected<BuildDescription> IarReader::read(Element Root) {
  if (!Compiler)
    return makeError("its configuration '" + File.Chosen +
                     "' is not for Arm, and IAR's other compilers are not "
                     "modelled");
  if (Error Bad = readVariables())
    return Bad;
  readTarget();
  if (Error Bad = addMembers(Root, Compiler))
    return Bad;
  return File.finish("IAR", Core.empty() ? "a core that is not known" : Core);
}

Expected<BuildDescription> readIar(ProjectFile &File) {
  Expected<Element> Root = File.load(File.Path, "project");
  if (!Root)
    return Root.takeError();
  auto All = Root->children("configuration");
  Expected<Element> Configuration =
      File.choose(std::vector<Element>(All.begin(), All.end()),
                  [](Element E) { return textAt(E, "name"); });
  if (!Configuration)
    return Configuration.takeError();
  return IarReader(File, *Configuration).read(*Root);
}

} // namespace clang::embedded_align::tool
