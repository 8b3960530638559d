// The bodies of a header's functions count in every host, clangd included.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding -I %S/../Inputs
#include "guard.h"

uint32_t guarded(const uint8_t *p) { return on_word(p) ? *(const uint32_t *)p : 0; }
uint32_t moved(const uint8_t *p) {
  return on_word(p) ? *(const uint32_t *)payload(p) : 0; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}
