// The fix is offered only where it changes no size and no offset.
// RUN: %check %s --checks=embedded-align-packed-volatile -- --target=thumbv6m-none-eabi -isystem %S/Inputs

#include <stdint.h>
#include <vendor.h>

#define PACKED __attribute__((packed))

struct __attribute__((packed)) plain {
  // CHECK-NOTE: adding 'aligned(4)' keeps its layout
  // CHECK-FIXES: struct __attribute__((packed, aligned(4))) plain {
  uint16_t low, high;
  uint32_t word;
};

typedef struct PACKED {
  uint32_t word;
} by_macro;
// CHECK-FIXES: } __attribute__((aligned(4))) by_macro;

#pragma pack(push, 1)
struct by_pragma {
  uint16_t half;
};
// CHECK-FIXES: } __attribute__((aligned(2)));
#pragma pack(pop)

void fixed(volatile struct plain *p, volatile by_macro *m,
           volatile struct by_pragma *g) {
  p->high = 1; // CHECK-WARNING: 'high' [packed-volatile]
  m->word = 1; // CHECK-WARNING: 'word' [packed-volatile]
  g->half = 1; // CHECK-WARNING: 'half' [packed-volatile]
}

struct __attribute__((packed)) would_grow {
  // CHECK-NOTE: adding 'aligned(4)' aligns the access, but makes it larger
  uint32_t word;
  uint8_t tail;
};
_Static_assert(sizeof(struct would_grow) == 5, "");

struct __attribute__((packed)) would_move {
  // CHECK-NOTE: provided that every instance is so aligned
  uint32_t word;
};
struct frame {
  uint8_t tag[5];
  struct would_move body;
};
_Static_assert(sizeof(struct frame) == 9, "");

struct __attribute__((packed)) in_buffer {
  uint32_t word;
};
struct in_buffer *overlay(uint8_t *bytes) { return (struct in_buffer *)bytes; }
_Static_assert(_Alignof(struct in_buffer) == 1, "");

#define DECLARE(name) struct __attribute__((packed)) name { uint32_t word; }
DECLARE(in_macro);
_Static_assert(_Alignof(struct in_macro) == 1, "");
_Static_assert(_Alignof(struct vendor) == 1, "");

void not_fixed(volatile struct would_grow *g, volatile struct would_move *m,
               volatile struct in_buffer *b, volatile struct in_macro *d,
               volatile struct vendor *v) {
  g->word = 1; // CHECK-WARNING: 'word' [packed-volatile]
  m->word = 1; // CHECK-WARNING: 'word' [packed-volatile]
  b->word = 1; // CHECK-WARNING: 'word' [packed-volatile]
  d->word = 1; // CHECK-WARNING: 'word' [packed-volatile]
  VENDOR_START(v); // CHECK-WARNING: 'word' [packed-volatile]
}
