// RUN: %check %s --option embedded-align.SvdFile=%S/../Inputs/device.svd -- --target=thumbv6m-none-eabi -I %S/../Inputs

#include "device.h"

enum { OVERRUN = 1, FRAMING = 2, FLAGS = 3, ENABLE = 0x100 };

void clears_flags(uint32_t bits) {
  UART0->STATUS |= ENABLE;
  // CHECK-WARNING: read-modify-write of 'UART0.STATUS' clears any write-one-to-clear flag that is pending (OVERRUN, FRAMING) [register-side-effect]
  UART1->STATUS |= OVERRUN; // CHECK-WARNING: 'UART1.STATUS' {{.*}} (FRAMING) [register-side-effect]
  UART0->STATUS &= ~OVERRUN; // CHECK-WARNING: (FRAMING) [register-side-effect]
  UART0->STATUS = bits | UART0->STATUS; // CHECK-WARNING: (OVERRUN, FRAMING) [register-side-effect]
  UART0->STATUS_b.OVERRUN = 1; // CHECK-WARNING: (FRAMING): the write to bit-field 'OVERRUN' is a word load and a word store [register-side-effect]

  uint32_t status = UART0->STATUS; // CHECK-NOTE: the register is read here
  status &= ~ENABLE;
  UART0->STATUS = status; // CHECK-WARNING: (OVERRUN, FRAMING) [register-side-effect]
}

void keeps_flags(uint32_t bits) {
  UART0->STATUS = OVERRUN;
  UART0->STATUS = (UART0->STATUS & ~FLAGS) | ENABLE;
  UART0->STATUS &= ~(FLAGS | ENABLE);
  UART0->STATUS = UART1->STATUS | ENABLE;
  UART0->COUNT |= bits;

  uint32_t status = UART0->STATUS;
  status = status & ~FLAGS;
  UART0->STATUS = status | ENABLE;
}

void acknowledges(uint32_t handled) {
  uint32_t pending = UART0->STATUS;
  UART0->STATUS = pending;
  UART0->STATUS = pending & handled;
  UART0->STATUS &= FRAMING;
  UART0->STATUS |= FLAGS;
}

void other_effects(void) {
  UART0->DATA |= 1; // CHECK-WARNING: 'UART0.DATA' reads a register that changes when it is read [register-side-effect]
  UART0->COMMAND++; // CHECK-WARNING: 'UART0.COMMAND' reads a write-only register [register-side-effect]
  UART0->COMMAND_b.START = 1; // CHECK-WARNING: reads a write-only register [register-side-effect]
  UART0->PINS ^= 1; // CHECK-WARNING: toggles any write-one-to-toggle bit [register-side-effect]

  uint32_t echo = UART0->DATA;
  UART0->DATA = echo;
}

struct __attribute__((packed)) packed_uart {
  uint32_t DATA;
};

// This outranks the split, which packed-volatile would report.
void read_added_by_gcc(void) {
  ((volatile struct packed_uart *)0x30000000)->DATA = 1;
  // CHECK-WARNING: changes when it is read: the write to 'DATA' is 4 byte loads and 4 byte stores on cortex-m0 with GCC [register-side-effect]
}
