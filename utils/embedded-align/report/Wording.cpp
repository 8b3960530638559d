#include "utils/embedded-align/report/Wording.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

std::string printable(StringRef Text) {
  std::string Result;
  for (const llvm::UTF8 *Next = Text.bytes_begin(); Next < Text.bytes_end();) {
    const llvm::UTF8 *First = Next;
    llvm::UTF32 Code;
    if (convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                            llvm::strictConversion) != llvm::conversionOK) {
      Result += formatv("<{0:X-2}>", unsigned(*First));
      Next = First + 1;
    } else if (Code == '\t' || llvm::sys::unicode::isPrintable(Code)) {
      Result.append(First, Next);
    } else {
      Result += formatv("<U+{0:X-4}>", Code);
    }
  }
  return Result;
}

std::string counted(uint64_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

std::string withSign(int64_t Number) {
  return (Number > 0 ? "+" : "") + llvm::itostr(Number);
}

std::string bitsInWords(uint64_t Bits) {
  std::string Bytes = counted(Bits / 8, "byte"),
              Rest = counted(Bits % 8, "bit");
  if (Bits % 8 == 0)
    return Bytes;
  return Bits < 8 ? Rest : Bytes + " and " + Rest;
}

std::string placeInWords(StringRef File, unsigned Line, unsigned Column) {
  std::string Text = displayPath(File);
  for (unsigned Number : {Line, Column})
    if (Number)
      Text += ":" + llvm::utostr(Number);
  return Text;
}

std::string placeInWords(const Place &Where) {
  return placeInWords(Where.File, Where.Line, Where.Column);
}

std::string demangled(StringRef Symbol) {
  return Symbol.starts_with("_Z") ? llvm::demangle(Symbol) : Symbol.str();
}

/// A file that is built twice can fail twice.
static size_t countFiles(ArrayRef<Failure> Failures) {
  std::set<StringRef> Files;
  for (const Failure &F : Failures)
    Files.insert(F.File);
  return Files.size();
}

std::string summarize(ArrayRef<Failure> Failures) {
  return counted(countFiles(Failures), "file") + " NOT analysed";
}

std::string summarizeFindings(const Report &R) {
  std::string Text = "no findings";
  if (!R.Findings->empty())
    Text = formatv("{0} ({1} certain) from {2}",
                   counted(R.Findings->size(), "finding"),
                   llvm::count_if(*R.Findings,
                                  [](const StoredFinding &F) {
                                    return F.Is == Certainty::Certain;
                                  }),
                   counted(groupByCause(*R.Findings).size(), "cause"));
  Text += " in " + counted(R.Files - countFiles(R.Failures), "file");
  if (R.Accepted)
    Text += formatv(", besides {0} in the baseline", R.Accepted);
  if (!R.Failures.empty())
    Text += "; " + summarize(R.Failures);
  return Text;
}

std::string summarize(const Cause &Group) {
  std::set<StringRef> Checks;
  for (const StoredFinding *F : Group.Findings)
    Checks.insert(StringRef(F->Check).substr(strlen("embedded-align-")));
  return counted(Group.Findings.size(), "finding") + " (" +
         llvm::join(Checks, ", ") + ")";
}

std::string summarize(const StructLayout &Struct) {
  std::string Text = formatv("{0}, aligned to {1}",
                             counted(Struct.Size, "byte"), Struct.Align);
  if (Struct.IsPacked)
    Text += ", packed";
  if (uint64_t Bits = Struct.paddingBits())
    Text += ", " + bitsInWords(Bits) + " of padding";
  return Text;
}

std::string offsetInWords(const Slot &S) {
  if (S.Is != Slot::BitField && S.BitOffset % 8 == 0)
    return llvm::utostr(S.BitOffset / 8);
  return formatv("{0}:{1}", S.BitOffset / 8, S.BitOffset % 8);
}

std::string slotInWords(const Slot &S) {
  if (S.isPadding())
    return S.Is == Slot::Hole ? "(hole)" : "(tail padding)";
  if (S.Type.empty())
    return S.Name;
  return (S.Name.empty() ? "(unnamed)" : S.Name) + ": " + S.Type;
}

std::string remarkOn(const Slot &S) {
  if (S.Is == Slot::BitField)
    return formatv("in the {0}-byte container at {1}", S.ContainerSize,
                   S.ContainerOffset);
  if (S.isMisaligned())
    return formatv("misaligned: needs {0}, has {1}", S.NaturalAlign, S.Align);
  return "";
}

std::string adviceOn(const StructLayout &Struct) {
  if (Struct.Smaller)
    return formatv("saves {0} ({1} instead of {2}) in the order: {3}",
                   counted(Struct.Size - Struct.Smaller->Size, "byte"),
                   Struct.Smaller->Size, Struct.Size,
                   llvm::join(Struct.Smaller->Members, ", "));
  if (Struct.paddingBits() < 8 || !(Struct.IsRegisterMap || Struct.IsPacked))
    return "";
  return Struct.IsRegisterMap
             ? "no other order is offered: it may be a register map"
             : "no other order is offered: it is packed";
}

StringRef otherBuildName(const SizeQuestion &Question) {
  static constexpr StringRef Names[] = {"aligned", "unpacked", "no-pic"};
  return Names[Question.Is];
}

static std::string moreOrLess(ArrayRef<SymbolCost> Symbols, StringRef What) {
  int64_t Delta = 0;
  for (const SymbolCost &Symbol : Symbols)
    Delta += Symbol.delta();
  return formatv("{0} {1} of {2}", Delta < 0 ? "saves" : "costs",
                 counted(std::abs(Delta), "byte"), What);
}

std::string summarize(const SizeReport &Sizes) {
  const SizeQuestion &Question = Sizes.Question;
  const std::string Subjects[] = {"misalignment",
                                  "packing '" + Question.Struct + "'",
                                  "position independence"};
  std::string Text =
      formatv("{0} {1} in {2} of {3}", Subjects[Question.Is],
              moreOrLess(Sizes.Functions, "code"),
              llvm::count_if(Sizes.Functions,
                             [](const SymbolCost &F) { return F.delta(); }),
              counted(Sizes.Functions.size(), "function"));
  if (Question.Is == SizeQuestion::Unpacked || !Sizes.Data.empty())
    Text += ", and " + moreOrLess(Sizes.Data, "data");
  if (size_t Over = llvm::count_if(Sizes.Functions, [&](const SymbolCost &F) {
        return Sizes.isOverBudget(F);
      }))
    Text += formatv("; {0} over the budget of {1}", counted(Over, "function"),
                    counted(*Sizes.Budget, "byte"));
  if (Sizes.StandsInForGcc)
    Text += "; these figures are Clang's, and GCC's code will differ";
  return Text;
}

std::string accessInWords(const SplitAccess &Access) {
  std::string Text = formatv("{0} of {1}, aligned to {2}: ", Access.Description,
                             counted(Access.Width, "byte"), Access.Align);
  if (!Access.WhyUnknown.empty())
    return Text + "not known, as " + Access.WhyUnknown;
  if (!Access.Callee.empty())
    return Text +
           (Access.Callee == "?" ? "a call" : "a call to " + Access.Callee);
  llvm::ListSeparator Plus(" + ");
  for (ArrayRef<unsigned> Rest = Access.Pieces; !Rest.empty();) {
    size_t Run =
        Rest.take_while([&](unsigned W) { return W == Rest[0]; }).size();
    Text +=
        formatv("{0}{1} x {2}", StringRef(Plus), Run, counted(Rest[0], "byte"));
    Rest = Rest.drop_front(Run);
  }
  return Text;
}

std::string indirectGlobalsInWords(const SymbolCost &Function) {
  if (Function.IndirectGlobals.empty())
    return "";
  return "reaches indirectly: " +
         llvm::join(llvm::map_range(Function.IndirectGlobals, demangled), ", ");
}

std::vector<const SymbolCost *> listedFunctions(const Report &R) {
  std::vector<const SymbolCost *> Listed;
  for (const SymbolCost &Function : R.Sizes->Functions)
    if (R.ListsAllFunctions || Function.isAffected())
      Listed.push_back(&Function);
  return Listed;
}

std::string summarize(const SizeDiff &Diff) {
  auto Totals = [](StringRef What, const SizeChange &Total) -> std::string {
    return formatv("{0}: {1} to {2} bytes ({3})", What, Total.Before,
                   Total.After, withSign(Total.change()));
  };
  std::string Text = Totals("code", Diff.Functions.Total);
  if (Diff.Budget)
    Text += formatv(", {0} the budget of {1}",
                    Diff.isOverBudget() ? "over" : "within",
                    counted(*Diff.Budget, "byte"));
  if (Diff.Data.Total.Before || Diff.Data.Total.After)
    Text += "; " + Totals("data", Diff.Data.Total);
  return Text;
}

} // namespace clang::embedded_align::tool
