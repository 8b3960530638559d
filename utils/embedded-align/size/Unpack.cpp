#include "utils/embedded-align/size/Unpack.h"
#include "utils/embedded-align/layout/Records.h"
#include "utils/embedded-align/layout/StructLayout.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::embedded_align::tool {

/// Two parses of the same input give a struct the same location.
using Locations = llvm::DenseSet<SourceLocation>;

namespace {

/// Edits a struct as its definition ends, before anything asks for its layout.
class Unpacker : public ASTConsumer {
public:
  explicit Unpacker(const Locations &Targets) : Targets(Targets) {}

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(Tag);
    if (!Record || !Targets.contains(Record->getLocation()))
      return;
    Record->dropAttrs<PackedAttr, MaxFieldAlignmentAttr>();
    for (FieldDecl *Field : Record->fields())
      Field->dropAttr<PackedAttr>();
    // A limit of 0 is none, and overrides -fpack-struct.
    Record->addAttr(
        MaxFieldAlignmentAttr::CreateImplicit(Record->getASTContext(), 0));
  }

private:
  const Locations &Targets;
};

} // namespace

/// Adds \p Record, and the unnamed structs that are defined as its parts.
static void addWithParts(const RecordDecl &Record, Locations &Targets) {
  Targets.insert(Record.getLocation());
  for (const Decl *Member : Record.decls())
    if (const auto *Part = dyn_cast<RecordDecl>(Member);
        Part && !Part->getIdentifier())
      addWithParts(*Part, Targets);
}

Expected<UnpackedSizes> measureUnpacked(Frontend Clang, StringRef Struct) {
  // Assertions on the struct's size are meant to fail when it is unpacked.
  PreprocessorOptions &Macros = Clang.Invocation.getPreprocessorOpts();
  Macros.addMacroDef("_Static_assert(...)=_Static_assert(1, \"\")");
  if (const LangOptions &Language = Clang.Invocation.getLangOpts();
      Language.CPlusPlus11 || Language.C23)
    Macros.addMacroDef("static_assert(...)=static_assert(1, \"\")");

  UnpackedSizes Result;
  Locations Targets;
  Error Failed = Clang.parse([&](ASTContext &AST) {
    for (const RecordDecl *Record : Records(AST).named(Struct)) {
      Result.Found = std::max(Result.Found, describeLayout(*Record).IsPacked
                                                ? Presence::Packed
                                                : Presence::NotPacked);
      addWithParts(*Record, Targets);
    }
  });
  if (Failed)
    return Failed;
  if (Result.Found != Presence::Packed)
    return Result;
  Expected<FileSizes> Sizes = measure(
      Clang, Detail::None, [&] { return std::make_unique<Unpacker>(Targets); });
  if (!Sizes)
    return makeError("with '" + Struct + "' unpacked, " +
                     toString(Sizes.takeError()));
  Result.Sizes = std::move(*Sizes);
  return Result;
}

} // namespace clang::embedded_align::tool
