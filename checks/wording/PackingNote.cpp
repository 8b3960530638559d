#include "checks/wording/PackingNote.h"
#include "checks/model/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

std::string nameOf(const RecordDecl &Record) {
  if (StringRef Name = identifierOf(Record); !Name.empty())
    return formatv("'{0}'", Name);
  return formatv("the {0}", Record.getKindName());
}

Note packingNote(const Packing &Packed, Model &M) {
  const RecordDecl &Record = Packed.record();
  SourceLocation Where = M.get<PackingSites>().locate(Packed);
  uint64_t Alignment = Packed.Alignment.value();
  if (Packed.Is == Packing::FieldAttribute)
    return {Where,
            formatv("'{0}' is packed here, which lowers its alignment to {1}",
                    Packed.Field->getName(), Alignment)};

  StringRef How = "here";
  if (Packed.Is == Packing::Flag)
    How = "by '-fpack-struct'";
  else if (Packed.Is == Packing::Pragma)
    How = Where == Record.getLocation() ? "by a '#pragma pack'"
                                        : "by this '#pragma pack'";
  std::string Subject = formatv("{0} is packed {1}", nameOf(Record), How);
  if (M.context().getASTRecordLayout(&Record).getAlignment().getAsAlign() ==
      Packed.Alignment)
    return {Where, formatv("{0}, which lowers its alignment to {1}", Subject,
                           Alignment)};
  return {Where, formatv("{0}, which puts '{1}' at offset {2}", Subject,
                         Packed.Field->getName(),
                         M.context().getFieldOffset(Packed.Field) / 8)};
}

} // namespace clang::embedded_align
