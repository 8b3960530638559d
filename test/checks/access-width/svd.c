// The SVD file overrides the widths that the source declares.
// RUN: %check %s --option embedded-align.SvdFile=%S/../Inputs/device.svd -- --target=thumbv6m-none-eabi -I %S/../Inputs

#include "device.h"

struct bare {
  uint8_t on : 1, rest : 7;
};

void widths(void) {
  UART0->MODE = 1;
  UART0->BAUD = 1;
  ((volatile struct bare *)0x3000000c)->on = 1;
  ((volatile struct bare *)0x30000014)->on = 1; // CHECK-WARNING: narrower than the 32-bit register 'UART0.COUNT' [bitfield-write]
  *(volatile uint32_t *)0x3000100c = 1; // CHECK-WARNING: is wider than the 8-bit register 'UART1.MODE': {{.*}} touching 3 neighbouring bytes [access-width]
  *(volatile uint8_t *)0x30000000 = 1;
  *(volatile uint8_t *)0x30000001 = 1; // CHECK-WARNING: one lane of the 32-bit register 'UART0.DATA' [access-width]
}

void alternate_register(void) { *(volatile uint16_t *)0x30000016 = 1; }
