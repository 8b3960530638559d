// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -idirafter /usr/include/newlib
#include <stddef.h>
#include <stdint.h>
// CHECK-FIXES: #include <string.h>

static uint8_t table[16] = {1}, spare[4];
// CHECK-FIXES: static uint8_t table[16] __attribute__((aligned(4))) = {1}, spare[4];
uint32_t aligns(size_t i) {
  uint32_t sum = *(uint32_t *)(table + 4 * i); // CHECK-WARNING: cast [pointer-cast]
  return sum + *(uint32_t *)(table + 8) + *spare; // CHECK-WARNING: cast [pointer-cast]
}

uint32_t loads(const uint8_t *p, int twice) {
  uint32_t a = *(const uint32_t *)p; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: uint32_t a;
  // CHECK-FIXES: memcpy(&a, p, sizeof a);
  if (twice)
    a = *(const uint32_t *)(p + 4); // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: memcpy(&a, p + 4, sizeof a);
  else
    a += *(const uint16_t *)p; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: { uint16_t unaligned{{[0-9]*}}; memcpy(&unaligned{{[0-9]*}}, p, sizeof unaligned{{[0-9]*}}); a += unaligned{{[0-9]*}}; }
  return a + *(const uint32_t *)(p + 8); // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: memcpy(&unaligned{{[0-9]*}}, p + 8, sizeof unaligned{{[0-9]*}});
  // CHECK-FIXES: return a + unaligned{{[0-9]*}};
}

void stores(uint8_t *p, uint32_t v) {
  *(uint32_t *)p = v; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: memcpy(p, &v, sizeof v);
  *(uint16_t *)&p[4] = v + 1; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: uint16_t unaligned{{[0-9]*}} = v + 1;
  // CHECK-FIXES: memcpy(&p[4], &unaligned{{[0-9]*}}, sizeof unaligned{{[0-9]*}});
}

// None of these has a fix that is sure to keep the meaning.
#define WORD(p) (*(uint32_t *)(p))
// CHECK-FIXES: #define WORD(p) (*(uint32_t *)(p))
struct block { uint8_t kind, data[8]; };
// CHECK-FIXES: struct block { uint8_t kind, data[8]; };
extern uint8_t elsewhere[8];
// CHECK-FIXES: extern uint8_t elsewhere[8];
uint32_t left_alone(uint8_t *p, struct block *b) {
  *(volatile uint32_t *)p = 0; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: *(volatile uint32_t *)p = 0;
  WORD(b->data) = 0; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: WORD(b->data) = 0;
  WORD(elsewhere) = 0; // CHECK-WARNING: cast [pointer-cast]
  while (*(uint32_t *)p) // CHECK-WARNING: cast [pointer-cast]
    p++;
  // CHECK-FIXES: while (*(uint32_t *)p)
  return b->kind && *(uint32_t *)p; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: return b->kind && *(uint32_t *)p;
}

struct volume { uint32_t id; uint16_t kind, sector_size; };
static void query(void *result) {
  *(uint32_t *)result = 512; // CHECK-WARNING: is 2 bytes past [pointer-cast]
  // CHECK-FIXES: *(uint32_t *)result = 512;
}
void overrun(struct volume *v) { query(&v->sector_size); }
