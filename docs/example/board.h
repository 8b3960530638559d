// A small Cortex-M0 firmware with one fault for each check.

#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

struct __attribute__((packed)) uart_regs {
  uint32_t baud;
  uint32_t data;
};

void uart_open(volatile struct uart_regs *uart, uint32_t baud);
uint32_t frame_timestamp(void);

#endif
