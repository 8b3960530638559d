#include <stdint.h>

struct __attribute__((packed)) uart {
  uint32_t baud;
};

void uart_open(volatile struct uart *uart, uint32_t baud) { uart->baud = baud; }
