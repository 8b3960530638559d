#include "checks/svd/SvdElement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace clang::embedded_align {

constexpr unsigned MaxDerivations = 32;

std::optional<uint64_t> parseSvdNumber(StringRef Text) {
  if (Text.empty())
    return std::nullopt;
  Text = Text.trim();
  Text.consume_front("+");
  unsigned Radix = 10;
  if (Text.consume_front_insensitive("0x"))
    Radix = 16;
  else if (Text.consume_front("#") || Text.consume_front_insensitive("0b"))
    Radix = 2;
  uint64_t Value;
  if (Text.consumeInteger(Radix, Value) || Text.size() > 1)
    return std::nullopt;
  if (Text.empty())
    return Value;
  size_t Scale = StringRef("kmgt").find_insensitive(Text.front());
  if (Scale == StringRef::npos)
    return std::nullopt;
  return llvm::checkedMulUnsigned(Value, uint64_t(1024) << (10 * Scale));
}

static StringRef nameOf(pugi::xml_node Node) {
  return StringRef(Node.child_value("name")).trim();
}

static StringRef basePath(pugi::xml_node Node) {
  return StringRef(Node.attribute("derivedFrom").value()).trim();
}

static bool isMember(StringRef Tag) {
  return Tag == "peripheral" || Tag == "cluster" || Tag == "register" ||
         Tag == "field";
}

/// The elements directly within \p Node, without those that it inherits.
static std::vector<pugi::xml_node> ownMembers(pugi::xml_node Node) {
  // Only a cluster holds its members without an element round them.
  for (const char *Wrapper : {"peripherals", "registers", "fields"})
    if (pugi::xml_node List = Node.child(Wrapper))
      Node = List;
  std::vector<pugi::xml_node> Members;
  for (pugi::xml_node Child : Node.children())
    if (isMember(Child.name()))
      Members.push_back(Child);
  return Members;
}

SvdElement::SvdElement(ArrayRef<pugi::xml_node> Chain) : Chain(Chain) {
  for (pugi::xml_node Node : Chain)
    for (pugi::xml_node Child = Node.first_child(); Child;
         Child = Child.next_sibling())
      if (StringRef Tag = Child.name(); Tag != "description" && !isMember(Tag))
        Properties.emplace_back(Tag, Child.child_value());
}

pugi::xml_node SvdElement::provider(const char *Tag) const {
  for (pugi::xml_node Node : Chain)
    if (Node.child(Tag))
      return Node;
  return {};
}

StringRef SvdElement::text(StringRef Tag) const {
  for (const auto &[Next, Text] : Properties)
    if (Next == Tag)
      return Text.trim();
  return "";
}

std::optional<std::pair<uint64_t, uint64_t>> SvdElement::bits() const {
  std::optional<uint64_t> Low, High;
  // A derived field need not use the notation of its base.
  for (const auto &[Tag, Text] : Properties) {
    if (Tag == "bitRange") {
      auto [HighText, LowText] = Text.trim().trim("[]").split(':');
      Low = parseSvdNumber(LowText);
      High = parseSvdNumber(HighText);
    } else if (Tag == "lsb" || Tag == "msb") {
      Low = number("lsb");
      High = number("msb");
    } else if (Tag == "bitOffset" || Tag == "bitWidth") {
      Low = number("bitOffset");
      High = Low.value_or(0) + number("bitWidth").value_or(1) - 1;
    }
    if (Low && High >= Low && *High - *Low < 64)
      return std::pair(*Low, *High - *Low + 1);
  }
  return std::nullopt;
}

/// Whether \p Text is a value that the schema allows for \p Tag. Vendors are
/// free with letter case.
static bool isUsable(StringRef Tag, StringRef Text) {
  auto IsOneOf = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(Words, [&](StringRef Word) {
      return Text.trim().equals_insensitive(Word);
    });
  };
  if (Tag == "access")
    return IsOneOf({"read-write", "read-only", "write-only", "writeOnce",
                    "read-writeOnce"});
  if (Tag == "modifiedWriteValues")
    return IsOneOf({"oneToClear", "oneToSet", "oneToToggle", "zeroToClear",
                    "zeroToSet", "zeroToToggle", "clear", "set", "modify"});
  return (Tag != "size" && Tag != "dim") || parseSvdNumber(Text) > 0U;
}

StringRef SvdElement::unusableProperty() const {
  if (!basePath(Chain.back()).empty())
    return "derivedFrom";
  for (const auto &[Tag, Text] : Properties)
    if (!isUsable(Tag, Text))
      return Tag;
  return "";
}

std::vector<pugi::xml_node> SvdElement::members() const {
  if (Chain.size() == 1)
    return ownMembers(Chain.front());
  std::vector<pugi::xml_node> All;
  llvm::StringSet<> Replaced;
  for (pugi::xml_node Node : Chain) {
    std::vector<pugi::xml_node> Own = ownMembers(Node);
    for (pugi::xml_node Member : Own)
      if (!Replaced.contains(nameOf(Member)))
        All.push_back(Member);
    for (pugi::xml_node Member : Own)
      Replaced.insert(nameOf(Member));
  }
  return All;
}

uint64_t SvdElement::copyCount() const {
  std::optional<uint64_t> Count = number("dim");
  // A single element can be derived from an array.
  return Count > 0U && (name().contains("%s") || node().child("dim")) ? *Count
                                                                      : 1;
}

/// The \p Count labels that `dimIndex` gives as "3-6", "A-D" or "RX,TX". Where
/// it gives too few, the rest are numbered.
static std::vector<std::string> indexLabels(StringRef List, uint64_t Count) {
  auto [From, To] = List.split('-');
  From = From.trim();
  SmallVector<StringRef> Listed;
  if (To.empty())
    llvm::SplitString(List, Listed, ", \t\r\n");
  uint64_t First = parseSvdNumber(From).value_or(0);
  bool IsLetters = !To.empty() && From.size() == 1 && llvm::isAlpha(From[0]);

  std::vector<std::string> Labels;
  Labels.reserve(Count);
  for (uint64_t I = 0; I < Count; ++I)
    Labels.push_back(I < Listed.size() ? Listed[I].str()
                     : IsLetters       ? std::string(1, char(From[0] + I))
                                       : llvm::utostr(First + I));
  return Labels;
}

std::vector<std::string> SvdElement::copyNames() const {
  StringRef Name = name();
  uint64_t Count = copyCount();
  if (Count == 1 && !Name.contains("%s"))
    return {Name.str()};
  auto [Before, After] = Name.split("%s");
  std::vector<std::string> Names = indexLabels(text("dimIndex"), Count);
  for (std::string &Label : Names)
    Label = (Before + Label + After).str();
  return Names;
}

pugi::xml_node SvdResolver::memberNamed(pugi::xml_node Scope, StringRef Name,
                                        unsigned Depth) {
  for (; Scope && Depth < MaxDerivations; Scope = baseOf(Scope, ++Depth)) {
    auto [Index, IsNew] = Names.try_emplace(Scope.internal_object());
    if (IsNew)
      for (pugi::xml_node Member : ownMembers(Scope))
        Index->second.try_emplace(nameOf(Member), Member);
    if (pugi::xml_node Found = Index->second.lookup(Name))
      return Found;
  }
  return {};
}

pugi::xml_node SvdResolver::baseOf(pugi::xml_node Node, unsigned Depth) {
  StringRef Path = basePath(Node);
  if (Path.empty())
    return {};
  // The empty entry also ends a lookup that comes back to this element.
  if (auto [Known, IsNew] = Bases.try_emplace(Node.internal_object()); !IsNew)
    return Known->second;
  // The path starts in the nearest scope that has it.
  for (pugi::xml_node Scope = Node.parent(); Scope; Scope = Scope.parent()) {
    pugi::xml_node Found = Scope;
    for (StringRef Name : llvm::split(Path, '.'))
      Found = memberNamed(Found, Name, Depth);
    if (Found != Node && StringRef(Found.name()) == Node.name())
      return Bases[Node.internal_object()] = Found;
  }
  return {};
}

SvdElement SvdResolver::resolve(pugi::xml_node Node) {
  SmallVector<pugi::xml_node, 2> Chain;
  for (; Node && Chain.size() <= MaxDerivations &&
         !llvm::is_contained(Chain, Node);
       Node = baseOf(Node, 0))
    Chain.push_back(Node);
  return SvdElement(Chain);
}

} // namespace clang::embedded_align
