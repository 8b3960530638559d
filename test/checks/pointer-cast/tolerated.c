// A core that takes any address for the instructions in question has no fault.
// DEFINE: %{flags} = --target=thumbv7m-none-eabi -mcpu=cortex-m3 -ffreestanding
// RUN: %check %s --prefix=CHECK,UNROLLED -- %{flags} -O2
// RUN: %check %s --prefix=CHECK,UNROLLED,ASSUMED --option embedded-align.MinimumCertainty=assumed -- %{flags} -O2
// RUN: embedded-align check %s -- arm-none-eabi-gcc -mcpu=cortex-m3 -O2 > %t || true
// RUN: grep -c warning: %t | grep -x 3
// RUN: embedded-align check %s -- arm-none-eabi-gcc -mcpu=cortex-m3 -O2 -funroll-loops > %t || true
// RUN: grep -c warning: %t | grep -x 5
#include <stdint.h>

_Alignas(4) uint8_t frame[16];
void keep(uint32_t *);

uint32_t one(void) {
  return *(uint32_t *)(frame + 1);
  // ASSUMED-WARNING: is 1 byte past [pointer-cast]
  // ASSUMED-NOTE: below its type's alignment is taken to be allowed on cortex-m3
}
uint64_t pair(void) { return *(uint64_t *)(frame + 1); } // CHECK-WARNING: may fault [pointer-cast]
void unseen(void) { keep((uint32_t *)(frame + 1)); } // CHECK-WARNING: may rely [pointer-cast]

// GCC leaves a loop as it is, unless it is asked or the count is a constant.
void fill(uint8_t *p, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    ((uint32_t *)p)[i] = n; // UNROLLED-WARNING: merged [pointer-cast]
}
void fill_two(uint8_t *p, unsigned n) {
  for (unsigned i = 0; i < 2; i++)
    ((uint32_t *)p)[i] = n; // CHECK-WARNING: merged [pointer-cast]
}

// Nor does a second call of a helper put one loop's words beside another's.
static void copy(uint8_t *to, uint32_t value, unsigned n) {
  for (; n; n--, to += 4)
    *(uint32_t *)to = value; // UNROLLED-WARNING: merged [pointer-cast]
}
void twice(uint8_t *a, uint8_t *b, unsigned n) { copy(a, 1, n), copy(b, 2, n); }
