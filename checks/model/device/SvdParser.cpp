// Flattens the peripherals, clusters and arrays of an SVD file into registers.

#include "checks/model/device/Svd.h"
#include "checks/model/device/SvdElement.h"
#include "llvm/Support/MathExtras.h"

namespace clang::embedded_align {
namespace {

constexpr uint64_t MaxDim = 65536;
constexpr uint64_t MaxElements = 2'000'000;
constexpr size_t MaxNesting = 32;
constexpr size_t MaxNameLength = 256;

/// The properties that each level hands down to the next.
struct Defaults {
  uint64_t Bits = 32;
  StringRef Access;

  Defaults within(const SvdElement &Element) const {
    StringRef Own = Element.text("access");
    std::optional<uint64_t> Size = Element.number("size");
    return {Size > 0U ? *Size : Bits, Own.empty() ? Access : Own};
  }

  bool isWriteOnly() const {
    return Access.equals_insensitive("write-only") ||
           Access.equals_insensitive("writeOnce");
  }
};

/// The lowest bit and the width of \p Field, in any of the three notations.
std::optional<std::pair<uint64_t, uint64_t>> bitsOf(const SvdElement &Field) {
  // A derived field need not use the notation of its base.
  for (pugi::xml_node Node : Field.Chain) {
    if (Node.child("bitOffset") || Node.child("bitWidth")) {
      if (std::optional<uint64_t> Low = Field.number("bitOffset"))
        return std::pair(*Low, Field.number("bitWidth").value_or(1));
    }
    SvdElement Own{{Node}};
    auto [HighText, LowText] = Own.text("bitRange").trim("[]").split(':');
    std::optional<uint64_t> High = parseSvdNumber(HighText);
    std::optional<uint64_t> Low = parseSvdNumber(LowText);
    if (Node.child("lsb")) {
      High = Field.number("msb");
      Low = Field.number("lsb");
    }
    if (High && Low && *High >= *Low)
      return std::pair(*Low, *High - *Low + 1);
  }
  return std::nullopt;
}

void noteWriteEffect(StringRef Effect, uint64_t Mask, RegisterTraits &Traits) {
  if (Effect.equals_insensitive("oneToClear"))
    Traits.OneClears |= Mask;
  else if (Effect.equals_insensitive("oneToToggle"))
    Traits.OneToggles |= Mask;
}

class Flattener {
public:
  Expected<Svd> flatten(pugi::xml_node Root) {
    SvdElement Device{{Root}};
    std::vector<SvdRegister> Registers;
    if (llvm::Error Failure = addMembers(Device, {}, Registers))
      return Failure;
    if (Registers.empty())
      return llvm::createStringError("it describes no register");
    return Svd(std::move(Registers), std::move(Blocks));
  }

private:
  /// Counts work against the limit: a small file can expand to a vast one.
  llvm::Error spend(uint64_t Elements) {
    Spent += Elements;
    if (Spent <= MaxElements)
      return llvm::Error::success();
    return llvm::createStringError("it expands to more than the limit of " +
                                   Twine(MaxElements) + " elements");
  }

  Expected<std::vector<std::string>> copiesOf(const SvdElement &Element) {
    if (Element.copyCount() > MaxDim)
      return llvm::createStringError("the 'dim' of '" + Element.text("name") +
                                     "' is above the limit of " +
                                     Twine(MaxDim));
    if (llvm::Error Failure = spend(Element.copyCount() + 1))
      return Failure;
    if (Element.text("name").size() > MaxNameLength)
      return nameTooLong(Element.text("name"));
    return Element.copyNames();
  }

  static llvm::Error nameTooLong(StringRef Name) {
    return llvm::createStringError("the name '" + Name.take_front(32) +
                                   "...' is longer than the limit of " +
                                   Twine(MaxNameLength) + " characters");
  }

  llvm::Error addFields(const SvdElement &Register, const Defaults &Inherited,
                        RegisterTraits &Traits) {
    StringRef Effect = Register.text("modifiedWriteValues");
    bool HasReadable = false;
    for (pugi::xml_node Node : Register.members()) {
      SvdElement Field = Resolver.resolve(Node);
      Expected<std::vector<std::string>> Names = copiesOf(Field);
      if (!Names)
        return Names.takeError();
      auto Bits = bitsOf(Field);
      if (!Bits || Bits->second > 64)
        continue;
      auto [Low, Width] = *Bits;
      StringRef Own = Field.text("modifiedWriteValues");
      for (std::string &Name : *Names) {
        uint64_t Mask =
            Low < 64 ? llvm::maskTrailingOnes<uint64_t>(Width) << Low : 0;
        noteWriteEffect(Own.empty() ? Effect : Own, Mask, Traits);
        Traits.Fields.push_back({std::move(Name), Mask});
        Low += Field.number("dimIncrement").value_or(Width);
      }
      Traits.IsReadSensitive |= !Field.text("readAction").empty();
      HasReadable |= !Inherited.within(Field).isWriteOnly();
    }
    if (Traits.Fields.empty())
      noteWriteEffect(
          Effect, llvm::maskTrailingOnes<uint64_t>(Traits.Bytes * 8), Traits);
    else
      Traits.IsWriteOnly = !HasReadable;
    return llvm::Error::success();
  }

  /// Adds one register without a name or an address to \p Out.
  llvm::Error addRegister(const SvdElement &Register, const Defaults &Own,
                          std::vector<SvdRegister> &Out) {
    if (Own.Bits > 64)
      return llvm::Error::success();
    auto Traits = std::make_shared<RegisterTraits>();
    Traits->Bytes = llvm::bit_ceil(llvm::divideCeil(Own.Bits, 8));
    Traits->IsWriteOnly = Own.isWriteOnly();
    Traits->IsReadSensitive = !Register.text("readAction").empty();
    Out.push_back({"", 0, Traits});
    return addFields(Register, Own, *Traits);
  }

  llvm::Error addBlocks(const SvdElement &Peripheral, uint64_t Base) {
    for (pugi::xml_node Node :
         Peripheral.provider("addressBlock").children("addressBlock")) {
      if (llvm::Error Failure = spend(1))
        return Failure;
      SvdElement Block{{Node}};
      uint64_t Begin = Base + Block.number("offset").value_or(0);
      uint64_t End = Begin + Block.number("size").value_or(0);
      if (Begin < End && Block.text("usage") != "reserved")
        Blocks.insert({Begin, End});
    }
    return llvm::Error::success();
  }

  /// Adds the registers of each copy of \p Element to \p Out, with names and
  /// addresses relative to its parent.
  llvm::Error addElement(const SvdElement &Element, const Defaults &Inherited,
                         std::vector<SvdRegister> &Out) {
    StringRef Kind = Element.Chain.front().name();
    Expected<std::vector<std::string>> Names = copiesOf(Element);
    if (!Names)
      return Names.takeError();
    std::optional<uint64_t> Address =
        Element.number(Kind == "peripheral" ? "baseAddress" : "addressOffset");
    std::optional<uint64_t> Step = Element.number("dimIncrement");
    if (!Address || Element.text("name").empty() || Kind == "field" ||
        (Kind == "peripheral") != Open.empty() || (Names->size() > 1 && !Step))
      return llvm::Error::success();

    std::vector<SvdRegister> Inner;
    Open.push_back(Element.Chain.front());
    llvm::Error Failure =
        Kind == "register"
            ? addRegister(Element, Inherited.within(Element), Inner)
            : addMembers(Element, Inherited, Inner);
    Open.pop_back();
    if (Failure)
      return Failure;
    if (llvm::Error TooMany = spend(Names->size() * Inner.size()))
      return TooMany;

    for (const std::string &Name : *Names) {
      for (const SvdRegister &Part : Inner) {
        Out.push_back({Part.Name.empty() ? Name : Name + "." + Part.Name,
                       *Address + Part.Address, Part.Traits});
        if (Out.back().Name.size() > MaxNameLength)
          return nameTooLong(Out.back().Name);
      }
      if (Kind == "peripheral")
        if (llvm::Error Failure = addBlocks(Element, *Address))
          return Failure;
      *Address += Step.value_or(0);
    }
    return llvm::Error::success();
  }

  llvm::Error addMembers(const SvdElement &Parent, const Defaults &Inherited,
                         std::vector<SvdRegister> &Out) {
    if (Open.size() > MaxNesting + 1)
      return llvm::createStringError("clusters nest deeper than the limit of " +
                                     Twine(MaxNesting));
    Defaults Own = Inherited.within(Parent);
    // A cluster that is derived from one round it would contain itself.
    for (pugi::xml_node Node : Parent.members())
      if (!llvm::is_contained(Open, Node))
        if (llvm::Error Failure = addElement(Resolver.resolve(Node), Own, Out))
          return Failure;
    return llvm::Error::success();
  }

  SvdResolver Resolver;
  llvm::AddressRanges Blocks;
  /// The peripheral and clusters that are being expanded.
  SmallVector<pugi::xml_node> Open;
  uint64_t Spent = 0;
};

} // namespace

Expected<Svd> Svd::parse(StringRef Text) {
  pugi::xml_document Document;
  pugi::xml_parse_result Parsed =
      Document.load_buffer(Text.data(), Text.size());
  if (!Parsed)
    return llvm::createStringError(
        "it is not well-formed XML at line " +
        Twine(Text.take_front(Parsed.offset).count('\n') + 1) + ": " +
        Parsed.description());
  pugi::xml_node Root = Document.child("device");
  if (!Root)
    return llvm::createStringError("its root element is not <device>");
  return Flattener().flatten(Root);
}

} // namespace clang::embedded_align
