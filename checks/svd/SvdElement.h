// One element of an SVD file, with what it takes from `derivedFrom` and the
// copies that `dim` makes of it.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVDELEMENT_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVDELEMENT_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace clang::embedded_align {

/// The value of a number in any of the schema's spellings: decimal, `0x`, `#`
/// or `0b`, with an optional `+` and a scale of k, M, G or T.
std::optional<uint64_t> parseSvdNumber(StringRef Text);

/// A peripheral, cluster, register or field.
class SvdElement {
public:
  /// \p Chain is the element, and then each that it is derived from.
  explicit SvdElement(ArrayRef<pugi::xml_node> Chain);

  pugi::xml_node node() const { return Chain.front(); }
  StringRef kind() const { return node().name(); }
  StringRef name() const { return text("name"); }

  /// The first node of the chain that has a child called \p Tag.
  pugi::xml_node provider(const char *Tag) const;
  StringRef text(StringRef Tag) const;
  std::optional<uint64_t> number(StringRef Tag) const {
    return parseSvdNumber(text(Tag));
  }

  StringRef description() const {
    return provider("description").child_value("description");
  }

  /// From the element round it; for a peripheral, from zero.
  std::optional<uint64_t> address() const {
    return number(kind() == "peripheral" ? "baseAddress" : "addressOffset");
  }

  /// The lowest bit and the width of a field, in any of the three notations.
  std::optional<std::pair<uint64_t, uint64_t>> bits() const;

  /// The name of a property that has to be ignored, if there is one.
  StringRef unusableProperty() const;

  /// The peripherals, clusters, registers or fields directly within it. Its own
  /// replace inherited ones of the same name.
  std::vector<pugi::xml_node> members() const;

  /// The number of copies that `dim` asks for.
  uint64_t copyCount() const;

  /// The name of each copy.
  std::vector<std::string> copyNames() const;

private:
  SmallVector<pugi::xml_node, 2> Chain;
  /// The tag and text of each property, its own before inherited ones.
  SmallVector<std::pair<StringRef, StringRef>, 8> Properties;
};

/// Follows `derivedFrom` within one document.
class SvdResolver {
public:
  /// A base that is missing, or that closes a cycle, ends the chain.
  SvdElement resolve(pugi::xml_node Node);

private:
  pugi::xml_node baseOf(pugi::xml_node Node, unsigned Depth);
  pugi::xml_node memberNamed(pugi::xml_node Scope, StringRef Name,
                             unsigned Depth);

  llvm::DenseMap<const void *, llvm::StringMap<pugi::xml_node>> Names;
  llvm::DenseMap<const void *, pugi::xml_node> Bases;
};

} // namespace clang::embedded_align

#endif
