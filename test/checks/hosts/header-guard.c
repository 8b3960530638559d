// clangd skips the bodies of a header's functions unless it is told not to.

// RUN: %check %s -- --target=thumbv6m-none-eabi -I %S/Inputs
// RUN: %check %s -- --target=thumbv6m-none-eabi -isystem %S/Inputs -x c++

#include <guard.h>

uint32_t guarded(const uint8_t *p) {
  return is_word_aligned(p) ? *(const uint32_t *)p : 0;
}

uint32_t unguarded(const uint8_t *p) {
  return is_set(p) ? *(const uint32_t *)p : 0; // CHECK-WARNING: [pointer-cast]
}
