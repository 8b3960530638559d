#include "checks/MmioCopyCheck.h"
#include "checks/model/device/rules/Copies.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

static std::string placeText(const DevicePlace &Where, const Svd *Device) {
  if (!Where.Address)
    return "volatile memory, which may be a device's,";
  if (Device)
    for (const SvdRegister *Described : Device->overlapping(*Where.Address))
      return formatv("register '{0}'", Described->Name);
  return "device memory at " + hexText(*Where.Address);
}

/// What does the copying, and what to do instead.
static std::pair<std::string, std::string> meansAndCure(const PlacedAccess &A,
                                                        Fault::Kind Does) {
  if (Does == Fault::AggregateCopy)
    return {A.type()->isUnionType() ? "a union copy" : "a struct copy",
            "copy member by member through a volatile pointer"};
  if (Does == Fault::CopyLoop)
    return {"a loop that is not volatile", "make its pointer volatile"};
  const FunctionDecl &Callee =
      *cast<CallExpr>(A.Use.Operation.E)->getDirectCallee();
  return {formatv("'{0}'", Callee.getName()),
          formatv("{0} in a loop through a volatile pointer", verbOf(Callee))};
}

static std::string accessesText(const PlacedAccess &A, const Fault &What) {
  if (What.Shown.empty())
    return "with accesses that may have any width, order and alignment on " +
           A.On->Name;
  return "with no regard to the width or order of its members: it " +
         loweringText(What.Shown, *A.On, A.Reaches.Extent);
}

void MmioCopyCheck::describe(const PlacedAccess &A, const Fault &What,
                             Finding &Out) {
  auto [Means, Cure] = meansAndCure(A, What.Does);
  Out.Message = formatv("{0} {1} {2} {3}; {4}", Means,
                        A.Use.Does == Access::Read ? "reads" : "writes",
                        placeText(*A.Device, model().settings().Device.get()),
                        accessesText(A, What), Cure);
  Out.Remedies = {
      remedyAt(A.Use.Operation, What.Does == Fault::CopyLoop
                                    ? "make the loop's pointer volatile"
                                    : Cure)};
  if (A.Device->Address && A.At.From->E && !A.Path.startsAtInteger())
    Out.Notes.push_back(
        {A.At.From->E->getBeginLoc(), "the address comes from here"});
}

} // namespace clang::embedded_align
