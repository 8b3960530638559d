// A saved remainder speaks for its own pointer, and for no wider access.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stdint.h>

uint32_t staged(const uint8_t *start, const uint8_t *other, unsigned n) {
  const uint8_t *p = start;
  uintptr_t off = (uintptr_t)start & 3;
  uint32_t sum = 0;
  if (off & 1 && n >= 1)
    sum += *p++, n--;
  if ((off == 1 || off == 2) && n >= 2)
    sum += *(const uint16_t *)p, p += 2, n -= 2;
  for (; n >= 4; n -= 4, p += 4)
    sum += *(const uint32_t *)p;
  return sum + *(const uint32_t *)other; // CHECK-WARNING: cast [pointer-cast]
}

uint32_t half_done(const uint8_t *p) {
  uintptr_t odd = (uintptr_t)p & 1;
  uint32_t sum = odd ? *p : 0;
  if (odd)
    p += odd;
  return sum + *(const uint32_t *)p; // CHECK-WARNING: cast [pointer-cast]
}

uint32_t forgotten(const uint8_t *p) {
  uintptr_t off = (uintptr_t)p & 3;
  uint32_t sum = off == 1 ? 1 : off == 2 ? 2 : off;
  return sum + *(const uint32_t *)p; // CHECK-WARNING: cast [pointer-cast]
}

struct reader { const uint8_t *at; unsigned flags; };
uint32_t by_flags(struct reader r) {
  unsigned skipped = r.flags & 3;
  if (skipped & 1)
    r.at += 1;
  if (skipped & 2)
    r.at += 3;
  return *(const uint32_t *)r.at; // CHECK-WARNING: cast [pointer-cast]
}
