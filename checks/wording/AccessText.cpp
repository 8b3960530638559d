#include "checks/wording/AccessText.h"
#include "checks/model/Types.h"
#include "checks/model/device/table/Table.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using llvm::formatv;

namespace clang::embedded_align {

StringRef actionText(Access::Kind Does) {
  return Does == Access::Read    ? "read of"
         : Does == Access::Write ? "write to"
                                 : "update of";
}

std::string objectText(const PlacedAccess &A) {
  if (const FieldDecl *BitField = A.Path.bitField())
    return formatv("bit-field '{0}'", BitField->getName());
  for (const PathLink &Link : llvm::reverse(A.Path.Links)) {
    if (Link.converts())
      break;
    if (Link.Field)
      return formatv("'{0}'", Link.Field->getName());
  }
  return formatv(
      "'{0}'", A.type().getAsString(
                   A.Use.Operation.Owner->getASTContext().getPrintingPolicy()));
}

std::string hexText(uint64_t Value) { return formatv("{0:x}", Value); }

std::string countText(uint64_t Count, StringRef Noun) {
  if (Count == 1)
    return formatv("a {0}", Noun);
  // "2 16-bit loads" would read as one number.
  constexpr StringRef Words[] = {"two", "three", "four", "five",
                                 "six", "seven", "eight"};
  if (llvm::isDigit(Noun.front()) && Count - 2 < std::size(Words))
    return formatv("{0} {1}s", Words[Count - 2], Noun);
  return formatv("{0} {1}s", Count, Noun);
}

std::string listText(ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return llvm::join(Items, "");
  return llvm::join(Items.drop_back(), ", ") + " and " + Items.back();
}

std::string listedText(StringRef Subject, const TableRow &Row) {
  std::string Text = formatv("the register table lists {0}", Subject);
  if (!Row.Family.empty())
    Text += formatv(" for {0}", Row.Family);
  return Row.Source.empty()
             ? Text
             : formatv("{0} (source: {1})", Text, Row.Source).str();
}

std::string registerText(const Register &Reached) {
  uint64_t Bits = Reached.Extent.Bytes * 8;
  if (Reached.Described)
    return formatv("the {0}-bit register '{1}'", Bits, Reached.Described->Name);
  return formatv("its {0}-bit register", Bits);
}

std::string growthText(const PlacedAccess &A) {
  // From the bit-field outwards, for as long as one object holds the last.
  const ASTContext &Context = A.Use.Operation.Owner->getASTContext();
  int64_t Offset = 0;
  const Piece &Needed = A.Reaches.Extent;
  for (const PathLink &Link : llvm::reverse(A.Path.Links)) {
    if (Link.converts())
      break;
    Offset += Link.Offset;
    if (Offset + Needed.Offset >= 0 &&
        Offset + Needed.end() <= sizeOf(A.Path.typeBefore(Link), Context))
      return "";
  }
  return formatv("the struct does not cover {0} bits here; if the register has "
                 "that many, enlarge the struct, and then ",
                 Needed.Bytes * 8);
}

Remedy wholeRegisterRemedy(const PlacedAccess &A) {
  const RecordDecl *Bits = A.Path.bitField()->getParent(), *Named = Bits;
  while (identifierOf(*Named).empty() && isa<RecordDecl>(Named->getParent()))
    Named = cast<RecordDecl>(Named->getParent());
  StringRef Name = identifierOf(*Named);
  return {Bits->getLocation(),
          formatv("access the whole register{0}, and use {1} only in a copy",
                  A.isVolatile() ? "" : " as volatile",
                  Name.empty() ? "these bit-fields"
                               : "the bit-fields of '" + Name.str() + "'")};
}

std::string mismatchText(const PlacedAccess &A, const Fault &What) {
  StringRef Verb = What.Shown.front().IsExact ? "is" : "may be";
  std::string Reached = registerText(A.Reaches);
  switch (What.Does) {
  case Fault::Narrower:
    return formatv("{0} narrower than {1}", Verb, Reached);
  case Fault::Wider:
    return formatv("{0} wider than {1}", Verb, Reached);
  case Fault::Straddles:
    return formatv("{0} out of line with {1}", Verb, Reached);
  default:
    return formatv("{0} split, not one access to {1}", Verb, Reached);
  }
}

static std::string widthText(uint64_t Bytes, const Core &On) {
  if (Bytes == 1)
    return "byte";
  // "Word" means 16 bits to those who use a 16-bit core.
  if (On.WordBytes < 4 || Bytes > 8)
    return formatv("{0}-bit", Bytes * 8);
  return Bytes == 2 ? "halfword" : Bytes == 4 ? "word" : "doubleword";
}

static void appendCounts(const Pieces &All, StringRef Noun, const Core &On,
                         std::vector<std::string> &Out) {
  std::map<std::pair<uint64_t, bool>, unsigned, std::greater<>> Counts;
  for (const Piece &Next : All)
    Counts[{Next.Bytes, Next.IsPair}] += Next.IsPair ? 2 : 1;
  for (auto [Kind, Count] : Counts)
    Out.push_back(
        countText(Count, formatv("{0}{1} {2}", Kind.second ? "partial-" : "",
                                 widthText(Kind.first, On), Noun)
                             .str()));
}

static std::string transfersText(const Transfers &Emitted, const Core &On) {
  std::vector<std::string> Parts;
  appendCounts(Emitted.Loads, "load", On, Parts);
  appendCounts(Emitted.Stores, "store", On, Parts);
  return listText(Parts);
}

static std::string neighboursText(const Transfers &Emitted, Piece Own) {
  std::set<int64_t> Touched;
  for (const Piece &Next : Emitted.all())
    for (int64_t Byte : llvm::seq(Next.Offset, Next.end()))
      if (Byte < Own.Offset || Byte >= Own.end())
        Touched.insert(Byte);
  if (Touched.empty())
    return "";
  return ", touching " + countText(Touched.size(), "neighbouring byte");
}

/// No manual says into how many accesses.
static std::string splitText(const Lowering &Emitted, const Core &On,
                             Piece Own) {
  std::string Text =
      formatv("{0} split on {1} with {2}", Emitted.IsExact ? "is" : "may be",
              On.Name, compilerText(Emitted.By));
  if (Emitted.By == Compiler::Armcc && Emitted.AvoidsUnaligned &&
      Own.Bytes == On.WordBytes && Emitted.Loads.size() > 1)
    Text += ", which may load whole words and so touch a neighbouring register";
  return Text;
}

std::string loweringText(const Lowerings &Shown, const Core &On, Piece Own,
                         bool SaysSplit) {
  auto Predicate = [&](const Lowering &Emitted) -> std::string {
    StringRef Verb = Emitted.IsExact ? "is" : "may be";
    if (SaysSplit && Emitted.isSplit())
      Verb = Emitted.IsExact ? "is split into" : "may be split into up to";
    return formatv("{0} {1}", Verb, transfersText(Emitted, On));
  };
  const Lowering &First = Shown.front(), &Last = Shown.back();
  if (isKnownByManual(First.By) && First.isSplit())
    return splitText(First, On, Own);
  std::string Text = formatv("{0} on {1} with {2}", Predicate(First), On.Name,
                             compilerText(First.By));
  if (Shown.size() == 1)
    return Text + neighboursText(First, Own);
  if (Predicate(First) == Predicate(Last) &&
      neighboursText(First, Own) == neighboursText(Last, Own))
    return formatv("{0} and {1}{2}", Text, compilerText(Last.By),
                   neighboursText(First, Own));
  return formatv("{0}{1}; with {2} it {3}{4}", Text, neighboursText(First, Own),
                 compilerText(Last.By), Predicate(Last),
                 neighboursText(Last, Own));
}

} // namespace clang::embedded_align
