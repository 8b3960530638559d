#include "checks/svd/SvdImage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace endian = llvm::support::endian;

namespace clang::embedded_align {
namespace {

// An image is a checksum, and then numbers of 64 bits. A text or a list starts
// with its length.
constexpr size_t NumberBytes = 8;

class Encoder {
public:
  std::string encode(const Svd &Device) {
    // The elements of an array share their traits.
    llvm::MapVector<const RegisterTraits *, uint64_t> Positions;
    for (const SvdRegister &Register : Device.Registers)
      Positions.insert({Register.Traits, Positions.size()});

    putList(Positions, [&](const auto &Entry) { put(*Entry.first); });
    putList(Device.Registers, [&](const SvdRegister &Register) {
      put(Register.Name);
      put(Register.Address);
      put(Positions.lookup(Register.Traits));
    });
    putList(Device.Peripherals, [&](const SvdPeripheral &Peripheral) {
      put(Peripheral.Name);
      put(Peripheral.Address);
    });
    putList(Device.Blocks, [&](const llvm::AddressRange &Block) {
      put(Block.start());
      put(Block.size());
    });
    put(Device.InterruptCount);
    putList(Device.Oddities, [&](StringRef Oddity) { put(Oddity); });

    std::string Body = std::exchange(Out, {});
    put(llvm::xxh3_64bits(Body));
    return Out + Body;
  }

private:
  void put(uint64_t Number) {
    char Bytes[NumberBytes];
    endian::write64le(Bytes, Number);
    Out.append(Bytes, NumberBytes);
  }

  void put(StringRef Text) {
    put(Text.size());
    Out += Text;
  }

  void put(const RegisterTraits &Traits) {
    put(Traits.Bytes);
    put(Traits.IsWriteOnly);
    put(Traits.IsReadSensitive);
    put(Traits.ReadArmsFlags);
    for (uint64_t Mask :
         llvm::concat<const uint64_t>(Traits.Writes, Traits.WritesInProse))
      put(Mask);
    putList(Traits.Fields, [&](const RegisterTraits::Field &Field) {
      put(Field.Name);
      put(Field.Mask);
    });
  }

  template <typename List, typename Writer>
  void putList(const List &Items, Writer Put) {
    put(Items.size());
    for (const auto &Item : Items)
      Put(Item);
  }

  std::string Out;
};

/// Stays within the image whatever it holds: past its end, all is zero.
class ImageReader {
public:
  explicit ImageReader(StringRef Image) : Rest(Image.copy(Device.Storage)) {}

  std::optional<Svd> decode() {
    if (uint64_t Checksum = number(); Checksum != llvm::xxh3_64bits(Rest))
      return std::nullopt;
    ArrayRef<RegisterTraits> AllTraits = list([&] { return traits(); });
    Device.Registers.resize(count());
    for (SvdRegister &Register : Device.Registers) {
      Register.Name = text();
      Register.Address = number();
      uint64_t Position = number();
      if (Position >= AllTraits.size())
        return std::nullopt;
      Register.Traits = &AllTraits[Position];
    }
    Device.Peripherals = list([&] { return SvdPeripheral{text(), number()}; });
    for (size_t Left = count(); Left; --Left) {
      uint64_t Start = number();
      Device.Blocks.insert({Start, llvm::SaturatingAdd(Start, number())});
    }
    Device.InterruptCount = number();
    Device.Oddities = list([&] { return text(); });
    return std::move(Device);
  }

private:
  StringRef take(uint64_t Bytes) {
    StringRef Taken = Rest.take_front(Bytes);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }

  uint64_t number() {
    StringRef Bytes = take(NumberBytes);
    return Bytes.size() == NumberBytes ? endian::read64le(Bytes.data()) : 0;
  }

  StringRef text() { return take(number()); }

  size_t count() { return std::min<uint64_t>(number(), Rest.size()); }

  template <typename Reader, typename Item = std::invoke_result_t<Reader>>
  ArrayRef<Item> list(Reader Read) {
    size_t Count = count();
    Item *Items = Device.Storage.Allocate<Item>(Count);
    for (size_t I = 0; I < Count; ++I)
      new (Items + I) Item(Read());
    return {Items, Count};
  }

  RegisterTraits traits() {
    RegisterTraits Traits;
    Traits.Bytes = number();
    Traits.IsWriteOnly = number();
    Traits.IsReadSensitive = number();
    Traits.ReadArmsFlags = number();
    for (uint64_t &Mask :
         llvm::concat<uint64_t>(Traits.Writes, Traits.WritesInProse))
      Mask = number();
    Traits.Fields =
        list([&] { return RegisterTraits::Field{text(), number()}; });
    return Traits;
  }

  Svd Device;
  StringRef Rest;
};

} // namespace

std::string encodeSvd(const Svd &Device) { return Encoder().encode(Device); }

std::optional<Svd> decodeSvd(StringRef Image) {
  return ImageReader(Image).decode();
}

} // namespace clang::embedded_align
