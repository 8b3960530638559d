// RUN: %check %s --option 'embedded-align.Regions=0x1000-0x1fff:device:32; 0x1800+16:device:8,32; 0x50000000+4k:memory' -- --target=thumbv7m-none-eabi

#include <stddef.h>
#include <stdint.h>

void *memset(void *, int, size_t);

void widths(void) {
  *(volatile uint32_t *)0x1000 = 1;
  *(volatile uint16_t *)0x1ffe = 1; // CHECK-WARNING: is in the range 0x1000-0x1fff, which accepts only 32-bit accesses: it is a halfword store [access-width]
  *(uint8_t *)0x1000 = 1; // CHECK-WARNING: it may be a byte store [access-width]
  *(volatile uint16_t *)0x2000 = 1;
  ((volatile uint8_t *)(volatile uint32_t *)0x1800)[1] = 1;
}

void kinds(void) {
  memset((void *)0x1000, 0, 8); // CHECK-WARNING: device memory at 0x1000 [mmio-copy]
  memset((void *)0x50000fff, 0, 1);
  memset((void *)0x50001000, 0, 8); // CHECK-WARNING: device memory at 0x50001000 [mmio-copy]
  *(volatile uint64_t *)0x50000000 = 1;
}
