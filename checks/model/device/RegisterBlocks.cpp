#include "checks/model/device/RegisterBlocks.h"
#include "checks/model/Code.h"
#include "checks/model/UsedCode.h"
#include "checks/model/lowering/AccessPath.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

RegisterAddresses findRegisterAddresses(Model &M) {
  const ASTContext &Context = M.context();
  RegisterAddresses Found;
  for (const Decl *Owner : M.get<UsedCode>().roots()) {
    if (Owner->isTemplated())
      continue;
    for (const Expr *Effect : M.get<Code>().effectsOf(*Owner)) {
      std::optional<Access> Use = accessAt({Owner, Effect});
      if (!Use || !Use->Object->getType().isVolatileQualified())
        continue;
      // A volatile loop may as well test or fill RAM.
      AccessPath Path = pathOf(*Use->Object, Context);
      if (std::optional<uint64_t> At = Path.constantAddress(Context);
          At && !Path.isIndexed() && !Found.count(*At))
        Found.emplace(*At,
                      M.get<Outside>().remarkAt(Use->Object->getExprLoc()));
    }
  }
  return Found;
}

const RegisterAddresses::value_type *
RegisterBlocks::beside(uint64_t Address) const {
  // Memory whose first word is read as volatile, for a magic number, is memory.
  if (Addresses.count(Address))
    return nullptr;
  auto Next = Addresses.lower_bound(llvm::alignDown(Address, BlockBytes));
  return Next != Addresses.end() &&
                 Next->first / BlockBytes == Address / BlockBytes
             ? &*Next
             : nullptr;
}

} // namespace clang::embedded_align
