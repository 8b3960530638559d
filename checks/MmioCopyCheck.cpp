#include "checks/MmioCopyCheck.h"
#include "checks/AccessText.h"
#include "checks/model/device/Svd.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

static std::string placeText(const Place &Where, const Svd *Device) {
  if (!Where.Address)
    return "volatile memory, which may be a device's,";
  if (Device)
    for (const SvdRegister *Described : Device->overlapping(*Where.Address))
      return formatv("register '{0}'", Described->Name);
  return "device memory at " + hexText(*Where.Address);
}

static std::string meansText(const PlacedAccess &A, Fault::Kind Does) {
  if (Does == Fault::LibraryCall)
    return formatv(
        "'{0}'",
        cast<CallExpr>(A.Use.Operation.E)->getDirectCallee()->getName());
  return Does == Fault::AggregateCopy ? "a struct copy"
                                      : "a loop that is not volatile";
}

void MmioCopyCheck::describe(const PlacedAccess &A, const Fault &What,
                             Finding &Out) {
  Out.Message = formatv(
      "{0} {1} {2} with accesses that may have any width, order and alignment "
      "on {3}; copy {4} through a volatile pointer",
      meansText(A, What.Does), A.Use.Does == Access::Read ? "reads" : "writes",
      placeText(*A.Device, model().settings().Device.get()), A.On->Name,
      What.Does == Fault::AggregateCopy ? "member by member" : "in a loop");
  if (A.Device->Address && A.At.From->E && !A.Path.startsAtInteger())
    Out.Notes.push_back(
        {A.At.From->E->getBeginLoc(), "the address comes from here"});
}

} // namespace clang::embedded_align
