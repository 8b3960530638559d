// RUN: %check %s -- --target=thumbv7em-none-eabi

namespace std {
template <typename From, typename To> To copy(From, From, To);
}

struct Descriptor {
  unsigned Source, Count;
};

void copies(Descriptor &Saved, const unsigned *Words) {
  auto &Live = *reinterpret_cast<Descriptor *>(0x40020000);
  Live = Saved; // CHECK-WARNING: a struct copy writes device memory [mmio-copy]
  Saved = Live; // CHECK-WARNING: a struct copy reads device memory [mmio-copy]
  Descriptor Copy = Live; // CHECK-WARNING: a struct copy reads device memory [mmio-copy]

  std::copy(Words, Words + 2, &Live.Source); // CHECK-WARNING: 'copy' writes device memory [mmio-copy]
  std::copy(Words, Words + 2, reinterpret_cast<volatile unsigned *>(0x40020000));
}
