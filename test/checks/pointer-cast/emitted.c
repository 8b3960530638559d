// "Faults" is said only where Clang emits one word access, at every level.
// RUN: %check %s --option embedded-align.Compiler=clang -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
// RUN: clang --target=thumbv6m-none-eabi -ffreestanding -O0 -S -o - %s | FileCheck %s --check-prefix=ASM
// RUN: clang --target=thumbv6m-none-eabi -ffreestanding -O2 -S -o - %s | FileCheck %s --check-prefix=ASM
#include <stdint.h>

_Alignas(4) uint8_t frame[16];

// ASM-LABEL: hidden:
// ASM-NOT: ldrb
// ASM: ldr r0, [r{{[0-7]}}
uint32_t hidden(void) {
  uint8_t *p = frame + 2;
  return *(uint32_t *)p; // CHECK-WARNING: the load faults on cortex-m0 [pointer-cast]
}

// ASM-LABEL: seen:
// ASM: ldrb
uint32_t seen(void) {
  return *(uint32_t *)&frame[1]; // CHECK-WARNING: the load may fault on cortex-m0 [pointer-cast]
}
