// Compares the layout of a struct with that of the registers it is mapped on.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_LAYOUT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_LAYOUT_H

#include "checks/model/Code.h"
#include "checks/model/device/DeviceMap.h"
#include "checks/svd/Svd.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

/// A member that is not where its register is.
struct MisplacedMember {
  const FieldDecl *Field;
  Certainty Is;
  /// The bytes that the compiler put before it.
  uint64_t Padding;
  /// Its address, if the struct is at a constant one.
  std::optional<uint64_t> Address;
  /// The register of its name, if the SVD file has that somewhere else.
  const SvdRegister *Described;
  /// The cast, variable or pointer that lays the struct over the device.
  const Expr *MappedAt = nullptr;
};

class Layouts {
public:
  explicit Layouts(Model &M) : M(M) {}

  /// The casts and accesses of \p Owner that can lay a misplaced member over a
  /// device, until the next owner is asked about.
  ArrayRef<const Expr *> suspectsIn(const Decl &Owner);

  /// What is misplaced in the struct that the suspect \p Operation finds in
  /// device memory, and in the structs within it. Each is examined once at a
  /// place.
  std::vector<MisplacedMember> examine(Site Operation);

private:
  /// An expression that names a struct, or points to one.
  struct Mapping {
    const Expr *E;
    QualType Type;
    bool IsCast = true;
  };

  struct Mapped {
    const RecordDecl *Record;
    DevicePlace Where;
    bool IsVolatile;
  };

  std::optional<Mapping> mappingAt(Site Operation) const;
  std::vector<Mapped> placesOf(const Decl &Owner, const Mapping &Struct);
  void examineMembers(const Mapped &Outer, std::vector<Mapped> &Inner,
                      std::vector<MisplacedMember> &Out) const;
  bool hasPadding(const RecordDecl &Record);
  bool isDescribed(const Mapped &Struct) const;
  uint64_t paddingBefore(const FieldDecl &Field,
                         const FieldDecl &Previous) const;

  Model &M;
  SmallVector<const Expr *> Suspects;
  llvm::DenseSet<std::pair<const RecordDecl *, uint64_t>> Examined;
  /// The structs that have met the SVD file at some address.
  llvm::DenseSet<const RecordDecl *> Compared;
  llvm::DenseMap<const RecordDecl *, bool> Padded;
};

} // namespace clang::embedded_align

#endif
