#include "board.h"

// packed-volatile: the divider changes one byte at a time.
void uart_open(volatile struct uart_regs *uart, uint32_t baud) {
  uart->baud = baud;
}
