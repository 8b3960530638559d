// Structs that reach the code as a pointer or a linker symbol.
// RUN: %check %s --prefix=CHECK,BARE -- --target=thumbv6m-none-eabi
// RUN: %check %s --prefix=CHECK,SVD --option embedded-align.SvdFile=%S/../Inputs/device.svd -- --target=thumbv6m-none-eabi
#include <stdint.h>

struct timer {
  volatile uint8_t mode;
  uint8_t reserved[2];
  volatile uint32_t count; // CHECK-WARNING: a byte of padding before 'count' [register-layout]
};
void start(struct timer *timer) {
  timer->mode = 1; // CHECK-NOTE: mapped here on an address that may be a device's
}

struct adc {
  volatile uint16_t control;
  const volatile uint32_t result; // CHECK-WARNING: 2 bytes of padding before 'result' [register-layout]
};
extern struct adc adc;
uint32_t sample(void) { return adc.result; }

// The SVD file has this gap, whichever UART is meant.
struct uart {
  uint32_t reserved[3];
  volatile uint8_t MODE;
  volatile uint16_t BAUD; // BARE-WARNING: a byte of padding before 'BAUD' [register-layout]
};
void configure(struct uart *uart) { uart->BAUD = 9600; }

// A symbol with the name of a peripheral is at its address.
extern struct {
  volatile uint32_t DATA, STATUS;
  volatile uint32_t PINS; // SVD-WARNING: 'PINS' is at 0x30001008, but the SVD file has 'UART1.PINS' at 0x30001010 [register-layout]
} UART1;
void enable(void) {
  UART1.STATUS |= 0x100; // SVD-WARNING: read-modify-write of 'UART1.STATUS' [register-side-effect]
}

// Nothing says that these are registers.
struct counters {
  volatile uint8_t busy;
  volatile uint32_t dropped;
};
extern struct counters counters;
static struct message {
  volatile uint8_t kind, reserved;
  volatile uint32_t length;
} message;
void memory(struct counters *own) {
  own->dropped = counters.dropped;
  message.length = 1;
}
