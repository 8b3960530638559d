// RUN: %check %s --option embedded-align.SvdFile=%S/../Inputs/device.svd -- --target=thumbv6m-none-eabi -I %S/../Inputs

// The SVD file confirms the gap between MODE and BAUD.
#include "device.h"

uart_t *const uart = UART0;

struct slipped {
  volatile uint32_t data;
  volatile uint32_t command;
  // CHECK-WARNING: 'command' is at 0x30001004, but the SVD file has 'UART1.COMMAND' at 0x30001008 [register-layout]
  volatile uint8_t mode;
};
struct slipped *const slipped = (struct slipped *)0x30001000;

struct padded {
  volatile uint32_t first[3];
  volatile uint8_t MODE;
  volatile uint32_t BAUD;
  // CHECK-WARNING: 3 bytes of padding before 'BAUD', {{.*}} has 'UART0.BAUD' at 0x3000000e [register-layout]
};
struct padded *const padded = (struct padded *)0x30000000;

struct renamed {
  volatile uint32_t first[3];
  volatile uint8_t format;
  volatile uint16_t divisor;
};
struct renamed *const renamed = (struct renamed *)0x30000000;
