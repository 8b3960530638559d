#include "checks/svd/SvdParser.h"
#include "checks/svd/SvdDescription.h"
#include "checks/svd/SvdElement.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace clang::embedded_align {
namespace {

constexpr uint64_t MaxDim = 65536;
constexpr uint64_t MaxElements = 2'000'000;
constexpr size_t MaxNesting = 32;
constexpr size_t MaxNameLength = 256;
constexpr size_t MaxOddities = 20;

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

/// A register, with a name and an address relative to an element round it.
struct Part {
  std::string Name;
  uint64_t Address;
  const RegisterTraits *Traits;
};

/// Notes what \p Element, a field or a register without any, says of its bits.
/// \p Mark is its `modifiedWriteValues`.
void noteEffects(const SvdElement &Element, StringRef Mark, uint64_t Mask,
                 bool IsWriteOnly, RegisterTraits &Traits) {
  std::optional<WriteEffect> Effect = writeEffectNamed(Mark);
  if (Effect)
    Traits.Writes[*Effect] |= Mask;
  // A write-only bit that clears something is a command, and not the flag.
  else if (Mark.empty() && !IsWriteOnly)
    if (auto Told = effectInProse(Element.description(), Element.name()))
      Traits.WritesInProse[*Told] |= Mask;
  // Renesas gives each such flag a `readAction`, though a read clears none.
  (Effect == ZeroClears ? Traits.ReadArmsFlags : Traits.IsReadSensitive) |=
      !Element.text("readAction").empty();
}

llvm::Error nameTooLong(StringRef Name) {
  return llvm::createStringError("the name '" + Name.take_front(32) +
                                 "...' is longer than the limit of " +
                                 Twine(MaxNameLength) + " characters");
}

class Flattener {
public:
  Expected<Svd> flatten(pugi::xml_node Root) {
    std::vector<Part> Parts;
    if (llvm::Error Failure = addMembers(Resolver.resolve(Root), {}, Parts))
      return Failure;
    if (Parts.empty())
      return llvm::createStringError("it describes no register");
    llvm::sort(Parts, [](const Part &A, const Part &B) {
      return std::tie(A.Address, A.Name) < std::tie(B.Address, B.Name);
    });
    for (const Part &Next : Parts)
      Device.Registers.push_back({save(Next.Name), Next.Address, Next.Traits});
    return std::move(Device);
  }

private:
  StringRef save(StringRef Text) { return Text.copy(Device.Storage); }

  /// Counts work against the limit: a small file can expand to a vast one.
  llvm::Error spend(uint64_t Elements) {
    Spent += Elements;
    if (Spent <= MaxElements)
      return llvm::Error::success();
    return llvm::createStringError("it expands to more than the limit of " +
                                   Twine(MaxElements) + " elements");
  }

  void noteOddity(const SvdElement &Element, const Twine &Problem) {
    if (Device.Oddities.size() == MaxOddities ||
        !Odd.insert(Element.node().internal_object()).second)
      return;
    SmallVector<StringRef> Names;
    for (const SvdElement *Outer : Open)
      Names.push_back(Outer->name());
    Names.push_back(Element.name());
    Device.Oddities.push_back(
        save((Element.kind() + " '" + llvm::join(Names, ".") + "' " + Problem)
                 .str()));
  }

  /// What keeps \p Element from being placed, if anything.
  StringRef whyLeftOut(const SvdElement &Element, const Defaults &Own) const {
    StringRef Kind = Element.kind();
    if ((Kind == "peripheral") != Open.empty() ||
        (Kind == "field") !=
            (!Open.empty() && Open.back()->kind() == "register"))
      return "it cannot stand there";
    if (Element.name().empty())
      return "it has no name";
    if (Kind == "field")
      return Element.bits() ? "" : "it has no usable bits";
    if (!Element.address())
      return "it has no usable address";
    if (Element.copyCount() > 1 && !Element.number("dimIncrement"))
      return "it has no 'dimIncrement'";
    return Kind == "register" && Own.Bits > 64 ? "it is wider than 64 bits"
                                               : "";
  }

  /// The name of each copy of \p Element; none if it has to be left out.
  Expected<std::vector<std::string>> copiesOf(const SvdElement &Element,
                                              const Defaults &Own) {
    uint64_t Count = Element.copyCount();
    if (Count > MaxDim)
      return llvm::createStringError("the 'dim' of '" + Element.name() +
                                     "' is above the limit of " +
                                     Twine(MaxDim));
    if (llvm::Error Failure = spend(Count + 1))
      return Failure;
    if (Element.name().size() > MaxNameLength)
      return nameTooLong(Element.name());
    if (StringRef Why = whyLeftOut(Element, Own); !Why.empty()) {
      noteOddity(Element, "is left out, since " + Why);
      return std::vector<std::string>();
    }
    if (StringRef Ignored = Element.unusableProperty(); !Ignored.empty())
      noteOddity(Element, "is read without its unusable '" + Ignored + "'");
    return Element.copyNames();
  }

  llvm::Error addFields(const SvdElement &Register, const Defaults &Inherited,
                        RegisterTraits &Traits) {
    StringRef Effect = Register.text("modifiedWriteValues");
    SmallVector<RegisterTraits::Field, 32> Fields;
    bool HasReadable = false;
    for (pugi::xml_node Node : Register.members()) {
      SvdElement Field = Resolver.resolve(Node);
      Expected<std::vector<std::string>> Names = copiesOf(Field, Inherited);
      if (!Names)
        return Names.takeError();
      if (Names->empty())
        continue;
      auto [Low, Width] = *Field.bits();
      StringRef Own = Field.text("modifiedWriteValues");
      uint64_t AllCopies = 0;
      for (const std::string &Name : *Names) {
        uint64_t Mask =
            Low < 64 ? llvm::maskTrailingOnes<uint64_t>(Width) << Low : 0;
        AllCopies |= Mask;
        Fields.push_back({save(Name), Mask});
        Low += Field.number("dimIncrement").value_or(Width);
      }
      bool IsWriteOnly = Inherited.within(Field).isWriteOnly();
      noteEffects(Field, Own.empty() ? Effect : Own, AllCopies, IsWriteOnly,
                  Traits);
      HasReadable |= !IsWriteOnly;
    }
    Traits.Fields = ArrayRef(Fields).copy(Device.Storage);
    if (Fields.empty()) {
      noteEffects(Register, Effect,
                  llvm::maskTrailingOnes<uint64_t>(Traits.Bytes * 8),
                  Traits.IsWriteOnly, Traits);
    } else {
      Traits.IsWriteOnly = !HasReadable;
      Traits.IsReadSensitive |= !Register.text("readAction").empty();
    }
    return llvm::Error::success();
  }

  /// Adds one register without a name or an address to \p Out.
  llvm::Error addRegister(const SvdElement &Register, const Defaults &Own,
                          std::vector<Part> &Out) {
    auto *Traits = new (Device.Storage) RegisterTraits;
    Traits->Bytes = llvm::bit_ceil(llvm::divideCeil(Own.Bits, 8));
    Traits->IsWriteOnly = Own.isWriteOnly();
    Out.push_back({"", 0, Traits});
    return addFields(Register, Own, *Traits);
  }

  llvm::Error addPeripheral(const SvdElement &Peripheral, StringRef Name,
                            uint64_t Base) {
    Device.Peripherals.push_back({save(Name), Base});
    for (pugi::xml_node Node :
         Peripheral.provider("addressBlock").children("addressBlock")) {
      if (llvm::Error Failure = spend(1))
        return Failure;
      SvdElement Block = Resolver.resolve(Node);
      uint64_t Begin = Base + Block.number("offset").value_or(0);
      uint64_t End = Begin + Block.number("size").value_or(0);
      if (Begin < End && Block.text("usage") != "reserved")
        Device.Blocks.insert({Begin, End});
    }
    for (pugi::xml_node Node : Peripheral.node().children("interrupt")) {
      if (llvm::Error Failure = spend(1))
        return Failure;
      if (std::optional<uint64_t> Number =
              parseSvdNumber(Node.child_value("value")))
        Device.InterruptCount = std::max(Device.InterruptCount, *Number + 1);
    }
    return llvm::Error::success();
  }

  /// Adds the \p Inner registers to \p Out, once for each of the copies of
  /// \p Element that \p Names lists.
  llvm::Error addCopies(const SvdElement &Element, ArrayRef<std::string> Names,
                        ArrayRef<Part> Inner, std::vector<Part> &Out) {
    if (llvm::Error Failure = spend(Names.size() * Inner.size()))
      return Failure;
    uint64_t Address = *Element.address();
    for (const std::string &Name : Names) {
      for (const Part &Next : Inner) {
        Out.push_back({Next.Name.empty() ? Name : Name + "." + Next.Name,
                       Address + Next.Address, Next.Traits});
        if (Out.back().Name.size() > MaxNameLength)
          return nameTooLong(Out.back().Name);
      }
      if (Element.kind() == "peripheral")
        if (llvm::Error Failure = addPeripheral(Element, Name, Address))
          return Failure;
      Address += Element.number("dimIncrement").value_or(0);
    }
    return llvm::Error::success();
  }

  llvm::Error addElement(const SvdElement &Element, const Defaults &Inherited,
                         std::vector<Part> &Out) {
    Defaults Own = Inherited.within(Element);
    Expected<std::vector<std::string>> Names = copiesOf(Element, Own);
    if (!Names || Names->empty())
      return Names.takeError();
    std::vector<Part> Inner;
    Open.push_back(&Element);
    llvm::Error Failure = Element.kind() == "register"
                              ? addRegister(Element, Own, Inner)
                              : addMembers(Element, Inherited, Inner);
    Open.pop_back();
    return Failure ? std::move(Failure)
                   : addCopies(Element, *Names, Inner, Out);
  }

  llvm::Error addMembers(const SvdElement &Parent, const Defaults &Inherited,
                         std::vector<Part> &Out) {
    if (Open.size() > MaxNesting + 1)
      return llvm::createStringError("clusters nest deeper than the limit of " +
                                     Twine(MaxNesting));
    Defaults Own = Inherited.within(Parent);
    for (pugi::xml_node Node : Parent.members()) {
      // A cluster that is derived from one round it would contain itself.
      if (llvm::any_of(Open, [&](const SvdElement *Outer) {
            return Outer->node() == Node;
          }))
        continue;
      if (llvm::Error Failure = addElement(Resolver.resolve(Node), Own, Out))
        return Failure;
    }
    return llvm::Error::success();
  }

  Svd Device;
  SvdResolver Resolver;
  /// The peripheral, clusters and register that are being expanded.
  SmallVector<const SvdElement *> Open;
  /// The elements that are among the oddities. Derived ones meet them again.
  llvm::DenseSet<const void *> Odd;
  uint64_t Spent = 0;
};

} // namespace

Expected<Svd> parseSvd(StringRef Text) {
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
