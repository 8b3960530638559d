// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding -std=c++20
#include <stddef.h>
#include <stdint.h>

inline void *operator new(size_t, void *p) noexcept { return p; }
alignas(4) uint8_t frame[64];

uint32_t spellings(uint8_t *p) {
  uint32_t sum = *reinterpret_cast<uint32_t *>(p); // CHECK-WARNING: cast to 'uint32_t *' [pointer-cast]
  sum += *static_cast<uint32_t *>(static_cast<void *>(p)); // CHECK-WARNING: cast to 'uint32_t *' [pointer-cast]
  sum += reinterpret_cast<uint32_t &>(frame[1]); // CHECK-WARNING: cast to 'uint32_t &'{{.*}} 1 byte past [pointer-cast]
  sum += *__builtin_bit_cast(uint32_t *, p); // CHECK-WARNING: needs 4-byte [pointer-cast]
  return sum + reinterpret_cast<uint32_t &>(frame[4]);
}

uint32_t references() {
  uint8_t *p = frame, *&alias = p;
  uint8_t &byte = frame[8];
  alias += 2;
  uint32_t sum = *reinterpret_cast<uint32_t *>(&byte);
  return sum + *reinterpret_cast<uint32_t *>(p); // CHECK-WARNING: is 2 bytes past [pointer-cast]
}

struct Timer { uint32_t due; };
template <class T, size_t Alignment> struct Slot {
  bool Used;
  alignas(Alignment) unsigned char Bytes[sizeof(T)];
  T *make() { return new (Bytes) T(); } // CHECK-WARNING: placement new of 'Timer' needs 4-byte [pointer-cast]
};
Timer *good(Slot<Timer, 4> &S) { return S.make(); }
Timer *bad(Slot<Timer, 1> &S) { return S.make(); }
char *bytes(Slot<char, 1> &S) { return S.make(); }

class View {
public:
  const uint8_t *data() const { return Start; }
  uint32_t word() const {
    if (reinterpret_cast<uintptr_t>(data()) % alignof(uint32_t))
      return 0;
    return *reinterpret_cast<const uint32_t *>(data());
  }
private:
  const uint8_t *Start;
};

template <class T> constexpr bool fits(const void *P) {
  return reinterpret_cast<uintptr_t>(P) % alignof(T) == 0;
}
template <class T> T read(const uint8_t *P) {
  if constexpr (sizeof(T) == 8)
    return 0;
  else
    return fits<T>(P) ? *reinterpret_cast<const T *>(P) : T();
}
uint64_t reads(const uint8_t *P) { return read<uint16_t>(P) + read<uint32_t>(P) + read<uint64_t>(P); }

uint32_t lambdas() {
  uint8_t *Even = frame + 4, *Odd = frame + 5;
  auto Good = [=] { return *reinterpret_cast<uint32_t *>(Even); };
  auto Bad = [=] { return *reinterpret_cast<uint32_t *>(Odd); }; // CHECK-WARNING: 1 byte past [pointer-cast]
  auto Given = [](uint8_t *P) { return *reinterpret_cast<uint32_t *>(P); };
  return Good() + Bad() + Given(frame);
}

bool ready(const void *);
uint32_t with_exceptions(uint8_t *P) {
  try {
    if (!ready(P) || !fits<uint32_t>(P))
      return 0;
    return *reinterpret_cast<uint32_t *>(P);
  } catch (...) {
    return *reinterpret_cast<uint32_t *>(P); // CHECK-WARNING: not known [pointer-cast]
  }
}

struct Base { char Kind; };
struct Derived : Base { uint32_t Count; };
uint32_t downcast(Base *B) { return static_cast<Derived *>(B)->Count; }
