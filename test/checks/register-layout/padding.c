// RUN: %check %s -- --target=thumbv7em-none-eabi
// RUN: %check %s -- --target=x86_64-linux-gnu

#include <stdint.h>

struct channel {
  volatile uint8_t mode;
  volatile uint16_t count;
  // CHECK-WARNING: the compiler puts a byte of padding before 'count', which moves it to offset 0x2 of 'channel' [register-layout]
};

struct timer {
  volatile uint16_t control;
  volatile uint32_t period; // CHECK-WARNING: 2 bytes of padding before 'period' [register-layout]
  struct channel channels[2];
};
struct timer *const timer = (struct timer *)0x40010000; // CHECK-NOTE: mapped on device memory here

struct by_base {
  uint8_t mode;
  uint32_t count; // CHECK-WARNING: 3 bytes of padding before 'count' [register-layout]
};

void integer_base(uintptr_t base) {
  ((volatile struct by_base *)base)->count = 1;
}

struct deliberate {
  volatile uint8_t mode;
  uint8_t reserved[3];
  volatile uint32_t low : 4;
  volatile uint32_t count;
  volatile uint32_t far __attribute__((aligned(16)));
  volatile uintptr_t address;
  volatile uint8_t tail;
};
struct deliberate *const deliberate = (struct deliberate *)0x40020000;

struct queue {
  volatile uint8_t head;
  volatile uint32_t dropped;
};
static struct queue queue;

void memory(void *context) {
  ((struct queue *)context)->head = 0;
  ((struct queue *)(uintptr_t)&queue)->head = 0;
}
