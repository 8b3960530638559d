// The core's fault status registers need no SVD file.
// RUN: %check %s -- --target=thumbv8m.main-none-eabi -ffreestanding
#include <stdint.h>

struct scb { volatile uint32_t SHCSR, CFSR, HFSR, DFSR, MMFAR; };
#define SCB ((struct scb *)0xE000ED24)
#define SCB_NS ((struct scb *)0xE002ED24)
#define UFSR (*(volatile uint16_t *)0xE000ED2A)
#define SFSR (*(volatile uint32_t *)0xE000EDE4)

void loses_other_faults(void) {
  SCB->CFSR |= 0xFFFF0000; // CHECK-WARNING: 'CFSR' clears {{.*}} (mask 0xbfbb) [register-side-effect]
  SCB_NS->HFSR &= ~0x40000000U; // CHECK-WARNING: (mask 0x80000002) [register-side-effect]
  SCB->DFSR = SCB->DFSR | 2; // CHECK-WARNING: (mask 0x1d) [register-side-effect]
  UFSR |= 0x100; // CHECK-WARNING: (mask 0x21f) [register-side-effect]
  SFSR |= 1; // CHECK-WARNING: (mask 0xfe) [register-side-effect]

  struct scb *core = SCB;
  core->HFSR |= 2; // CHECK-WARNING: (mask 0xc0000000) [register-side-effect]
}

void acknowledges(struct scb *copy) {
  SCB->SHCSR |= 1;
  SCB->CFSR = 0x100;
  SCB->CFSR = SCB->CFSR;
  SCB->CFSR |= SCB->CFSR;
  SCB->DFSR |= 0x1F;
  uint32_t hard = SCB->HFSR;
  SCB->HFSR |= hard;
  copy->CFSR |= 1;
}
