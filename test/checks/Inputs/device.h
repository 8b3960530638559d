// The peripheral of device.svd, as a vendor's header would declare it.

#include <stdint.h>

typedef struct {
  volatile uint32_t DATA;
  union {
    volatile uint32_t STATUS;
    volatile struct {
      uint32_t OVERRUN : 1, FRAMING : 1, : 6, ENABLE : 1, : 23;
    } STATUS_b;
  };
  union {
    volatile uint32_t COMMAND;
    volatile struct {
      uint32_t START : 1, : 31;
    } COMMAND_b;
  };
  volatile uint8_t MODE;
  volatile uint16_t BAUD;
  volatile uint32_t PINS;
  volatile uint32_t COUNT;
  volatile uint32_t EVENTS;
} uart_t;

#define UART0 ((uart_t *)0x30000000)
#define UART1 ((uart_t *)0x30001000)
