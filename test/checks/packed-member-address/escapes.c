// RUN: %check %s --prefix=CHECK,M0 -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
// RUN: %check %s -- --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -ffreestanding
#include <stddef.h>
#include <stdint.h>

struct pair { uint16_t low, high; };
struct __attribute__((packed)) record { // CHECK-NOTE: 'record' is packed here
  uint32_t id;
  uint8_t kind;
  uint32_t count, samples[2];
  struct pair limits;
  float gain;
  uint8_t raw[8];
};
void bump(uint32_t *);
void scale(float *);
void halve(uint16_t *);
void transmit(const void *, size_t);
uint32_t *kept;

uint32_t *escapes(struct record *r, int i) {
  bump(&r->count); // M0-WARNING: :12: packed member 'count' is used as a plain 'uint32_t', which needs 4-byte alignment, but the address is not known to be aligned; an access through it may fault on cortex-m0 [packed-member-address]
  bump(r->samples); // M0-WARNING: 'samples' [packed-member-address]
  bump(&r->samples[i]); // M0-WARNING: 'samples' [packed-member-address]
  halve(&r->limits.high); // M0-WARNING: 'high' [packed-member-address]
  scale(&r->gain); // CHECK-WARNING: 'gain' [packed-member-address]
  kept = &r->id; // M0-WARNING: 'id' [packed-member-address]
  uint32_t *local = &r->count; // M0-WARNING: the store may fault [packed-member-address]
  *local = 0;
  return &r->count; // M0-WARNING: 'count' [packed-member-address]
}

static void widen(void *p) { *(float *)p = 0; }
static void clear(uint32_t *p) {
  for (int i = 0; i < 4; i++)
    ((uint8_t *)p)[i] = 0;
}
float by_way_of_void(struct record *r) {
  widen(&r->gain); // CHECK-WARNING: 'gain' is used as a plain 'float' [packed-member-address]
  return *(float *)r->raw; // CHECK-WARNING: 'raw' is used as a plain 'float' [packed-member-address]
}

typedef uint32_t loose_word __attribute__((aligned(1)));
uint32_t harmless(struct record *r, int i) {
  transmit(&r->count, sizeof r->count);
  transmit(r->samples, sizeof r->samples);
  clear(&r->count);
  __builtin_memcpy(&r->count, &i, 4);
  loose_word *loose = &r->count;
  return r->samples[i] + *&r->count + r->limits.low + *loose + (&r->id == kept);
}

_Alignas(4) struct record instance;
void aligned_instance(void) {
  bump(&instance.id);
  bump(&instance.count); // CHECK-WARNING: is 1 byte past a multiple of 4 [packed-member-address]
}
void tested(struct record *r) {
  if ((uintptr_t)r % 4 == 0)
    bump(&r->id);
}
