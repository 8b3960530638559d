// The register that an access reaches: how wide it is, and what reading and
// writing it does.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_REGISTER_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_REGISTER_H

#include "checks/model/device/DeviceMap.h"
#include "checks/model/lowering/Transfers.h"
#include "checks/svd/Svd.h"
#include "llvm/Support/GlobPattern.h"

namespace clang::embedded_align {

struct Register {
  /// Relative to the object that is accessed.
  Piece Extent{0, 0};
  /// The SVD file's description, if there is one.
  const SvdRegister *Described = nullptr;
  /// The scalar member that declares it, if there is one.
  const FieldDecl *Scalar = nullptr;
  /// Nothing declares it, so it is taken to be as wide as the bus.
  bool IsAssumed = false;
  /// The access is at an index into it that is not a constant.
  bool IsIndexed = false;

  /// The register's bits that hold the \p Count bits which memory has from
  /// \p First bits past the object on.
  uint64_t maskOf(int64_t First, uint64_t Count, bool IsBigEndian) const;
};

/// The struct through which \p Member is named: its own, or the one round its
/// anonymous struct or union.
inline const RecordDecl &structOf(const FieldDecl &Member) {
  const RecordDecl *Record = Member.getParent();
  while (Record->isAnonymousStructOrUnion() &&
         isa<RecordDecl>(Record->getParent()))
    Record = cast<RecordDecl>(Record->getParent());
  return *Record;
}

class Registers {
public:
  explicit Registers(Model &M);

  /// The register that holds the object of \p Type at the end of \p Path. Of
  /// alternate registers, the one that agrees best with the source.
  Register find(const AccessPath &Path, QualType Type, const Address &At,
                const DevicePlace &Where) const;

  /// The side effects of \p Found, which is at \p Where: those from the
  /// architecture, the SVD file and the user's patterns.
  RegisterTraits traitsOf(const Register &Found, const AccessPath &Path,
                          const DevicePlace &Where) const;

private:
  Register declared(const AccessPath &Path, QualType Type,
                    const Address &At) const;
  Register aroundBitField(const AccessPath &Path, const Address &At) const;
  bool isMarked(StringRef DottedName) const;

  Model &M;
  std::vector<llvm::GlobPattern> WriteOneToClear;
};

} // namespace clang::embedded_align

#endif
