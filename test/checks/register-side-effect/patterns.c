// Registers and fields that the user marks as write-one-to-clear.
// DEFINE: %{svd} = --option embedded-align.SvdFile=%S/../Inputs/device.svd
// DEFINE: %{flags} = --checks=embedded-align-register-side-effect -- --target=thumbv6m-none-eabi -I %S/../Inputs
// RUN: %check %s %{svd} %{flags}
// RUN: %check %s --prefix=WHOLE %{svd} --option 'embedded-align.WriteOneToClear=uart?.events' %{flags}
// RUN: %check %s --prefix=FIELD %{svd} --option 'embedded-align.WriteOneToClear=SR;EVENTS.IDLE' %{flags}
// RUN: %check %s --prefix=MEMBER --option 'embedded-align.WriteOneToClear=uart_t.EV*' %{flags}

#include "device.h"

void update(uart_t *uart, uint32_t bits) {
  UART0->EVENTS |= bits;
  // WHOLE-WARNING: 'UART0.EVENTS' {{.*}} (SENT, IDLE) [register-side-effect]
  // FIELD-WARNING: 'UART0.EVENTS' {{.*}} (IDLE) [register-side-effect]
  // MEMBER-WARNING: 'EVENTS' {{.*}} (mask 0xffffffff) [register-side-effect]
  uart->EVENTS |= bits; // MEMBER-WARNING: 'EVENTS' [register-side-effect]
  UART0->EVENTS = bits;
}
