// The ways to be volatile, and the ways to be packed.
// RUN: %check %s --checks=embedded-align-packed-volatile --option embedded-align.MinimumCertainty=assumed -- --target=thumbv6m-none-eabi -O2

#include <stdint.h>

struct __attribute__((packed)) regs {
  // CHECK-NOTE: 'regs' is packed here, which lowers its alignment to 1; unpack it
  uint8_t mode;
  uint32_t baud;
  uint16_t table[2];
  volatile uint16_t count;
  struct {
    uint32_t inner;
  };
};

uint32_t through_pointer(volatile struct regs *r, int i) {
  r->baud = 1;
  // CHECK-WARNING: :6: volatile write to packed member 'baud' is split into 4 byte stores on cortex-m0 with Clang; with GCC it is split into 4 byte loads and 4 byte stores [packed-volatile]
  r->baud++; // CHECK-WARNING: update of packed member 'baud' is split into 4 byte loads and 4 byte stores [packed-volatile]
  r->table[i] = 0; // CHECK-WARNING: 'table' is split into 2 byte stores [packed-volatile]
  r->inner = 0; // CHECK-WARNING: 'inner' is split into 4 byte stores [packed-volatile]
  r->mode = 0;
  (void)sizeof(r->baud);
  return r->baud; // CHECK-WARNING: read of packed member 'baud' is split into 4 byte loads on cortex-m0 with Clang and GCC [packed-volatile]
}

#define SET(reg, value) ((reg) = (value))

void through_member(struct regs *r) {
  SET(r->count, 1); // CHECK-WARNING: 'count' is split into 2 byte stores [packed-volatile]
  *(volatile uint32_t *)&r->baud = 1; // CHECK-WARNING: 'baud' is split into 4 byte stores [packed-volatile]
  r->baud = 1;
}

volatile struct regs object;

void through_object(void) {
  object.baud = 1; // CHECK-WARNING: 'baud' is split into 4 byte stores [packed-volatile]
}

struct one_member {
  uint16_t head;
  uint32_t value __attribute__((packed));
  // CHECK-NOTE: 'value' is packed here
};

#pragma pack(push, 2) // CHECK-NOTE: 'halves' is packed by this '#pragma pack', which lowers its alignment to 2
#pragma pack(push, 1)
#pragma pack(pop)
#ifdef __ICCARM__
#pragma pack(1)
#endif
struct halves {
  uint16_t head;
  uint32_t value;
};
#pragma pack(pop)

void other_packings(volatile struct one_member *m, volatile struct halves *h) {
  m->value = 1; // CHECK-WARNING: 'value' is split into 2 halfword stores [packed-volatile]
  h->value = 1; // CHECK-WARNING: 'value' is split into 2 halfword stores [packed-volatile]
  h->head = 1;
}

struct __attribute__((packed, aligned(4))) declared {
  // CHECK-NOTE: 'declared' is packed here, which puts 'odd' at offset 7
  uint32_t word;
  uint8_t bytes[3];
  uint32_t odd;
};

struct __attribute__((packed)) pair {
  uint32_t low, high;
};
volatile struct pair aligned_objects[4] __attribute__((aligned(4)));

struct holder {
  uint32_t first;
  struct pair second;
};

uint32_t declared_alignment(volatile struct declared *d,
                            volatile struct holder *h, int i) {
  d->word = 1;
  aligned_objects[i].high = 1;
  h->second.high = 1;
  return d->odd; // CHECK-WARNING: with GCC it is split into 2 word loads, touching 4 neighbouring bytes [packed-volatile]
}
