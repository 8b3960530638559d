#include "checks/PackedVolatileCheck.h"
#include "checks/fixes/Editable.h"
#include "checks/model/Types.h"
#include "checks/model/lowering/Realignment.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/PackingNote.h"
#include "checks/wording/Remedies.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

/// The edit that aligns \p Record, unless it is in a macro or a system header.
/// It replaces a token: clang-tidy applies equal replacements from two files
/// once, but equal insertions twice.
static std::optional<FixItHint> alignmentFix(const RecordDecl &Record,
                                             llvm::Align To) {
  const SourceManager &SM = Record.getASTContext().getSourceManager();

  const auto *Packed = Record.getAttr<PackedAttr>();
  if (Packed && Packed->isGNUAttribute() &&
      isEditable(Packed->getLocation(), SM)) {
    auto Token = CharSourceRange::getTokenRange(Packed->getLocation());
    StringRef Spelling = Lexer::getSourceText(Token, SM, Record.getLangOpts());
    return FixItHint::CreateReplacement(
        Token, formatv("{0}, aligned({1})", Spelling, To.value()).str());
  }
  SourceLocation Brace = Record.getBraceRange().getEnd();
  if (!isEditable(Brace, SM))
    return std::nullopt;
  return FixItHint::CreateReplacement(
      Brace, formatv("} __attribute__((aligned({0})))", To.value()).str());
}

/// The edit that takes the keyword `__packed` from \p Record, if no member
/// moves for that.
static std::optional<FixItHint> unpackingFix(const RecordDecl &Record) {
  const ASTContext &Context = Record.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const auto *Packed = Record.getAttr<PackedAttr>();
  if (!Packed || !isEditable(Packed->getLocation(), SM))
    return std::nullopt;
  auto Keyword = CharSourceRange::getTokenRange(Packed->getLocation());
  uint64_t Size = Context.getASTRecordLayout(&Record).getSize().getQuantity();
  for (const FieldDecl *Field : Record.fields())
    if (Field->isBitField() ||
        !llvm::isAligned(alignmentOf(Field->getType(), Context),
                         Size | Context.getFieldOffset(Field) / 8))
      return std::nullopt;
  if (Lexer::getSourceText(Keyword, SM, Context.getLangOpts()) != "__packed")
    return std::nullopt;
  return FixItHint::CreateRemoval(Keyword);
}

void PackedVolatileCheck::advise(const PlacedAccess &A, const Packing &Packed,
                                 Finding &Out) {
  Note &Cause = Out.Notes.emplace_back(packingNote(Packed, model()));
  // No manual says that `aligned` on a packed struct changes an access.
  bool IsByManual = isKnownByManual(model().settings().BuiltWith);
  std::optional<Realignment> Cure =
      IsByManual ? std::nullopt
                 : model().get<Realignments>().cure(Packed, A.Path, A.type());
  std::string Name = nameOf(Packed.record());
  if (!Cure) {
    Out.Remedies = {
        {Cause.Where, formatv("unpack {0}, or move its volatile members to "
                              "aligned offsets",
                              Name)}};
    Cause.Message += "; unpack it, or move the member to an aligned offset";
    if (std::optional<FixItHint> Fix = unpackingFix(Packed.record());
        Fix && IsByManual)
      Out.Notes.push_back({Fix->RemoveRange.getBegin(),
                           "no member moves without '__packed'; remove it only "
                           "if every instance, in every file, is aligned",
                           {*Fix}});
    return;
  }
  uint64_t To = Cure->To.value();
  Out.Remedies = {remedyByAttribute(Cause.Where, Name, Cure->To, model())};
  Cause.Message += formatv(
      Cure->KeepsSize
          ? "; adding 'aligned({0})' keeps its layout and aligns the access"
          : "; adding 'aligned({0})' aligns the access, but makes it larger",
      To);
  std::optional<FixItHint> Fix = alignmentFix(Packed.record(), Cure->To);
  if (Cure->IsSafe && Fix)
    Out.CommonFixes.push_back(*Fix);
  else if (Fix)
    Out.Notes.push_back(
        {Fix->RemoveRange.getBegin(),
         formatv("add 'aligned({0})' only if {1}every instance, in every file, "
                 "is at a multiple of {0}",
                 To, Cure->KeepsSize ? "" : "nothing relies on the size, and "),
         {*Fix}});
}

/// The alignment with which an access of \p Bytes is not an unaligned one.
static llvm::Align neededFor(const PlacedAccess &A, uint64_t Bytes) {
  return llvm::Align(
      llvm::bit_floor(std::min<uint64_t>(Bytes, A.On->WordBytes)));
}

/// What is left to say on a core that does not need the access split.
static StringRef toleratedText(const PlacedAccess &A, uint64_t Bytes) {
  llvm::Align Need = neededFor(A, Bytes);
  if (A.At.alignment() >= Need)
    return "relies on a core that allows unaligned access";
  if (A.At.isMisaligned(Need))
    return "is unaligned, so it is not atomic, and device memory can refuse it";
  return "may be unaligned, which is not atomic and which device memory can "
         "refuse";
}

void PackedVolatileCheck::describe(const PlacedAccess &A, const Fault &What,
                                   Finding &Out) {
  Piece Own = A.Path.bitField()
                  ? A.Reaches.Extent
                  : Piece{0, model().get<Target>().sizeOf(A.type())};
  Out.Message = formatv("volatile {0} packed member '{1}' ",
                        actionText(A.Use.Does), A.Path.lastField()->getName());
  if (A.Reaches.Described)
    Out.Message += formatv("(register '{0}') ", A.Reaches.Described->Name);
  if (What.Does == Fault::Tolerated)
    Out.Message += formatv("{0}: it {1}", toleratedText(A, Own.Bytes),
                           loweringText(What.Shown, *A.On, Own));
  else
    Out.Message += loweringText(What.Shown, *A.On, Own, /*SaysSplit=*/true);
  if (What.Does == Fault::Tolerated &&
      A.At.alignment() >= neededFor(A, Own.Bytes))
    Out.Does = Harm::Latent;
  Out.IsConcrete = true;
  advise(A, *underAligningPacking(A.Path, A.type(), model()), Out);
}

} // namespace clang::embedded_align
