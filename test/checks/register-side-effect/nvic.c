// The core's own write-one-to-clear registers need no SVD file.
// RUN: %check %s -- --target=thumbv7em-none-eabi -mcpu=cortex-m4 -ffreestanding
#include <stdint.h>

struct nvic { volatile uint32_t ISER[32], ICER[32]; };
#define NVIC ((struct nvic *)0xE000E100)

static void set_bits(volatile uint32_t *reg, uint32_t bits) {
  *reg |= bits; // CHECK-WARNING: read-modify-write [register-side-effect]
}

void switch_over(unsigned line) {
  NVIC->ISER[0] |= 1;
  NVIC->ICER[0] = 2;
  NVIC->ICER[line / 32] |= 1U << line % 32; // CHECK-WARNING: read-modify-write [register-side-effect]
  set_bits(&NVIC->ISER[1], 1);
  set_bits(&NVIC->ICER[1], 2); // CHECK-NOTE: the address is passed here
}
