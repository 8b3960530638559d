#include "checks/RegisterLayoutCheck.h"
#include "checks/model/device/Layout.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/PackingNote.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::ast_matchers;
using llvm::formatv;

namespace clang::embedded_align {

ArrayRef<const Expr *>
RegisterLayoutCheck::candidatesIn(const Decl &Owner) const {
  return model().get<Layouts>().suspectsIn(Owner);
}

StatementMatcher RegisterLayoutCheck::selector() const { return expr(); }

static std::string problemText(const MisplacedMember &Member) {
  const FieldDecl &Field = *Member.Field;
  std::string Name = Field.getName().empty()
                         ? "this member"
                         : formatv("'{0}'", Field.getName()).str();
  std::string Text = Name + " is at " + hexText(Member.Address.value_or(0));
  if (Member.Padding)
    Text = formatv(
        "the compiler puts {0} of padding before {1}, which moves it to offset "
        "{2} of {3}",
        countText(Member.Padding, "byte"), Name,
        hexText(Field.getASTContext().getFieldOffset(&Field) / 8),
        nameOf(*Field.getParent()));
  if (!Member.Described)
    return Text +
           "; reorder the members, or declare the gap if the device has it";
  if (Member.Padding)
    Text += ", at " + hexText(*Member.Address);
  return formatv("{0}, but the SVD file has '{1}' at {2}", Text,
                 Member.Described->Name, hexText(Member.Described->Address));
}

void RegisterLayoutCheck::inspect(Site Operation) {
  for (const MisplacedMember &Member :
       model().get<Layouts>().examine(Operation)) {
    Finding F{Member.Field->getLocation(), Member.Is, problemText(Member)};
    F.Notes.push_back(
        {Member.MappedAt->getBeginLoc(),
         Member.Is == Certainty::Certain
             ? "mapped on device memory here"
             : "mapped here on an address that may be a device's"});
    const RecordDecl &Block = *Member.Field->getParent();
    F.Does = Harm::WrongData;
    F.IsConcrete = Member.Address.has_value();
    F.Remedies = {{Block.getLocation(),
                   formatv("give the members of {0} the device's offsets, and "
                           "declare each gap",
                           nameOf(Block))}};
    report(F);
  }
}

} // namespace clang::embedded_align
