#include "utils/embedded-align/image/Image.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/ARMTargetParser.h"

using namespace llvm::object;
namespace ELF = llvm::ELF;

namespace clang::embedded_align::tool {

StringRef architectureName(const llvm::Triple &Target) {
  llvm::ARM::ArchKind Kind = llvm::ARM::parseArch(Target.getArchName());
  return isArm(Target) && Kind != llvm::ARM::ArchKind::INVALID
             ? llvm::ARM::getArchName(Kind)
             : Target.getArchName();
}

static Error damaged(Error Cause) {
  return makeError("it is damaged: " + toString(std::move(Cause)));
}

Expected<std::unique_ptr<Image>> Image::open(StringRef Path) {
  auto Opened = std::make_unique<Image>();
  if (Error Bad = readFile(Path).moveInto(Opened->Bytes))
    return Bad;
  if (!Opened->Bytes->getBuffer().starts_with(ELF::ElfMagic))
    return makeError("it is not an ELF file; give the linker's own output, and "
                     "not a .bin or .hex");
  if (Error Bad = ObjectFile::createELFObjectFile(*Opened->Bytes)
                      .moveInto(Opened->Object))
    return damaged(std::move(Bad));
  if (Opened->Object->isRelocatableObject())
    return makeError("it is an object file, and has no addresses until it is "
                     "linked");
  if (Error Bad = joinErrors(Opened->readSymbols(), Opened->readCode()))
    return damaged(std::move(Bad));
  if (llvm::none_of(Opened->Symbols, [](const ImageSymbol &S) {
        return S.Is == ImageSymbol::Function;
      }))
    return makeError("it is stripped of its symbols");
  Opened->Target = Opened->Object->makeTriple();
  // LLVM refuses the attributes of an extension that it does not know.
  Opened->Features = expectedToOptional(Opened->Object->getFeatures())
                         .value_or(llvm::SubtargetFeatures());
  return Opened;
}

Error Image::readSymbols() {
  StringRef File;
  for (ELFSymbolRef Entry : cast<ELFObjectFileBase>(*Object).symbols()) {
    StringRef Name;
    uint64_t Address;
    uint32_t Flags;
    if (Error Bad = joinErrors(joinErrors(Entry.getName().moveInto(Name),
                                          Entry.getValue().moveInto(Address)),
                               Entry.getFlags().moveInto(Flags)))
      return Bad;
    uint8_t Type = Entry.getELFType();
    bool IsLocal = Entry.getBinding() == ELF::STB_LOCAL;
    if (Type == ELF::STT_FILE) {
      File = llvm::sys::path::filename(Name, llvm::sys::path::Style::windows);
      Files.insert(File);
      continue;
    }
    if (IsLocal && Type == ELF::STT_NOTYPE && Name.size() > 1 &&
        Name[0] == '$') {
      // The offsets in a debug section are also addresses of a flash at 0.
      Expected<section_iterator> In = Entry.getSection();
      if (!In)
        return In.takeError();
      if (*In != Object->section_end() && (*In)->isText())
        Mappings[Address] = Name[1];
      continue;
    }
    if (Flags & SymbolRef::SF_Undefined || Type > ELF::STT_FUNC || Name.empty())
      continue;
    if (Flags & SymbolRef::SF_Thumb)
      Mappings.try_emplace(Address, 't');
    HasLocals |= IsLocal && Type != ELF::STT_NOTYPE;
    // Clang calls a static local `function.name`, and GCC `name.0`.
    auto [First, Rest] = Name.split('.');
    Positions[First].push_back(Symbols.size());
    if (StringRef Second = Rest.split('.').first;
        Type == ELF::STT_OBJECT && !Second.empty() && Second != First)
      Positions[Second].push_back(Symbols.size());
    Symbols.push_back({Type == ELF::STT_FUNC     ? ImageSymbol::Function
                       : Type == ELF::STT_OBJECT ? ImageSymbol::Object
                                                 : ImageSymbol::Label,
                       Name, Address, Entry.getSize(), IsLocal,
                       IsLocal ? File : ""});
  }
  return Error::success();
}

Error Image::readCode() {
  for (SectionRef Section : Object->sections()) {
    if (!Section.isText() || Section.isVirtual())
      continue;
    Expected<StringRef> Contents = Section.getContents();
    if (!Contents)
      return Contents.takeError();
    Code.emplace_back(Section.getAddress(),
                      llvm::arrayRefFromStringRef(*Contents));
  }
  return Error::success();
}

SmallVector<const ImageSymbol *, 1> Image::named(StringRef Name) const {
  SmallVector<const ImageSymbol *, 1> Found;
  for (size_t Position : Positions.lookup(Name))
    Found.push_back(&Symbols[Position]);
  return Found;
}

const ImageSymbol *Image::at(uint64_t Address, ImageSymbol::Kind Is) const {
  const ImageSymbol *Found = nullptr;
  for (const ImageSymbol &S : Symbols)
    if (S.Is == Is && S.contains(Address) && (!Found || S.Size < Found->Size))
      Found = &S;
  return Found;
}

ArrayRef<uint8_t> Image::codeAt(uint64_t Address) const {
  for (auto [Start, Contents] : Code)
    if (Address - Start < Contents.size())
      return Contents.drop_front(Address - Start);
  return {};
}

char Image::contentsAt(uint64_t Address) const {
  auto After = Mappings.upper_bound(Address);
  return After == Mappings.begin() ? 'a' : std::prev(After)->second;
}

} // namespace clang::embedded_align::tool
