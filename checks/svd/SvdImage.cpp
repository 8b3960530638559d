#include "checks/svd/SvdImage.h"
#include "checks/support/Bytes.h"
#include "llvm/ADT/MapVector.h"

namespace clang::embedded_align {

static auto fieldsOf(SvdPeripheral &P) { return std::tie(P.Name, P.Address); }
static auto fieldsOf(RegisterTraits::Field &F) {
  return std::tie(F.Name, F.Mask);
}
static auto fieldsOf(WriteEffects &All) {
  return std::apply([](auto &...Masks) { return std::tie(Masks...); },
                    static_cast<WriteEffects::array &>(All));
}

/// All but the Fields, which the traits do not own.
template <typename Traits> static auto ownPartsOf(Traits &T) {
  return std::tie(T.Bytes, T.IsWriteOnly, T.IsReadSensitive, T.ReadArmsFlags,
                  T.Writes, T.WritesInProse);
}

std::string encodeSvd(const Svd &Device) {
  // The elements of an array share their traits.
  llvm::MapVector<const RegisterTraits *, size_t> Positions;
  for (const SvdRegister &Register : Device.Registers)
    Positions.insert({Register.Traits, Positions.size()});

  ByteWriter Out;
  Out.write(Positions.size());
  for (const RegisterTraits *Traits : llvm::make_first_range(Positions))
    Out.write(ownPartsOf(*Traits), Traits->Fields);
  Out.write(Device.Registers.size());
  for (const SvdRegister &Register : Device.Registers)
    Out.write(Register.Name, Register.Address,
              Positions.lookup(Register.Traits));
  Out.write(Device.Blocks.size());
  for (const llvm::AddressRange &Block : Device.Blocks)
    Out.write(Block.start(), Block.size());
  Out.write(Device.Peripherals, Device.InterruptCount, Device.Oddities);
  return Out.take();
}

std::optional<Svd> decodeSvd(StringRef Image) {
  Svd Device;
  ByteReader In(Image.copy(Device.Storage));
  std::vector<const RegisterTraits *> AllTraits;
  SmallVector<RegisterTraits::Field> Fields;
  for (size_t Left = In.nextLength(); Left; --Left) {
    auto *Traits = new (Device.Storage) RegisterTraits;
    if (auto Parts = ownPartsOf(*Traits); !In.read(Parts, Fields))
      return std::nullopt;
    Traits->Fields = ArrayRef(Fields).copy(Device.Storage);
    AllTraits.push_back(Traits);
  }
  Device.Registers.resize(In.nextLength());
  for (SvdRegister &Register : Device.Registers) {
    size_t Position = 0;
    if (!In.read(Register.Name, Register.Address, Position) ||
        Position >= AllTraits.size())
      return std::nullopt;
    Register.Traits = AllTraits[Position];
  }
  for (size_t Left = In.nextLength(); Left; --Left) {
    auto [Start, Size] = In.next<std::pair<uint64_t, uint64_t>>();
    Device.Blocks.insert({Start, llvm::SaturatingAdd(Start, Size)});
  }
  In.read(Device.Peripherals, Device.InterruptCount, Device.Oddities);
  return In.isDone() ? std::optional(std::move(Device)) : std::nullopt;
}

} // namespace clang::embedded_align
