#include "checks/model/lowering/Transfers.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

BitRange::BitRange(const FieldDecl &BitField)
    : First(BitField.getASTContext().getFieldOffset(&BitField)),
      Count(BitField.getBitWidth()
                ->EvaluateKnownConstInt(BitField.getASTContext())
                .getZExtValue()) {}

} // namespace clang::embedded_align
