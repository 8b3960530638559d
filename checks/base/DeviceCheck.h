// The base of the checks that each word the faults of one of the model's rules.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_DEVICECHECK_H
#define EMBEDDED_ALIGN_CHECKS_BASE_DEVICECHECK_H

#include "checks/base/AlignmentCheck.h"
#include "checks/model/device/rules/DeviceFaults.h"
#include "checks/model/outside/Outside.h"
#include "checks/wording/AddressNotes.h"

namespace clang::embedded_align {

template <const DeviceRule &Own> class DeviceCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

protected:
  /// Fills in the message, notes, remedies and fixes of \p Out.
  virtual void describe(const PlacedAccess &A, const Fault &What,
                        Finding &Out) = 0;

  DeviceFaults &faults() const { return model().template get<DeviceFaults>(); }

  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override {
    return faults().suspectsIn(Owner);
  }

  /// The rules share their candidates, and the first that is broken decides.
  ast_matchers::StatementMatcher selector() const override {
    return ast_matchers::expr();
  }

  void inspect(Site Operation) override {
    const Diagnosis *Found = faults().at(Operation);
    if (!Found || Found->Broken != &Own)
      return;
    const Expr *At = Found->What.Does == Fault::LibraryCall
                         ? Operation.E
                         : Found->Subject.Use.Object;
    Finding Out{At->getExprLoc(), Found->What.Is, ""};
    Out.IsConcrete = Found->Subject.Device && Found->Subject.Device->Address;
    describe(Found->Subject, Found->What, Out);
    // A helper that serves many registers is at fault only for some callers.
    for (const Step *S = Found->Subject.At.Trail; S; S = S->Previous)
      if (S->Does == Step::Argument &&
          Found->Subject.At.From->Is == Origin::Constant)
        Out.Notes.push_back(
            {S->E->getBeginLoc(), "the address is passed here"});
    if (const FixedAddress *Foreign = Found->Subject.At.From->Foreign)
      Out.Notes.push_back({model().template get<Outside>().locate(Foreign->Set),
                           Foreign->Set.Message});
    if (Out.Is == Certainty::Assumed && Out.Assumption.empty())
      assumeRam(Out, Found->Subject.At, Operation);
    if (const std::optional<DevicePlace> &Where = Found->Subject.Device;
        Where && Where->Beside)
      Out.Notes.push_back(
          {model().template get<Outside>().locate(Where->Beside->second),
           "it is taken for a device's memory, since a register in the same 4 "
           "KiB is accessed here"});
    report(Out);
  }
};

} // namespace clang::embedded_align

#endif
