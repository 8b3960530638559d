#include <stdint.h>

struct __attribute__((packed)) regs {
  uint32_t mode;
  uint32_t baud;
};
