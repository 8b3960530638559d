// The core's own registers need no SVD file.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stdint.h>

struct nvic { volatile uint32_t ISER[32], ICER[32]; };
#define NVIC ((struct nvic *)0xE000E100)

void switch_over(unsigned line) {
  NVIC->ISER[0] |= 1;
  NVIC->ICER[0] = 2;
  NVIC->ICER[line / 32] |= 1U << line % 32; // CHECK-WARNING: read-modify-write [register-side-effect]
}

// A finding in a helper leads to the caller at fault.
static void put(volatile uint8_t *reg, uint8_t value) {
  *reg = value; // CHECK-WARNING: accepts only 32-bit accesses [access-width]
}
void priorities(void) {
  put((volatile uint8_t *)0x40001000, 1);
  put((volatile uint8_t *)0xE000E400, 1); // CHECK-NOTE: the address is passed here
}

void through_a_variable(void) {
  volatile uint32_t *reg = &NVIC->ICER[0];
  *reg |= 1; // CHECK-WARNING: read-modify-write [register-side-effect]
}

static void set_bits(volatile uint32_t *reg, uint32_t mask) {
  *reg |= mask; // CHECK-WARNING: read-modify-write [register-side-effect]
}
void through_a_helper(void) { set_bits(&NVIC->ICER[0], 2); }

void by_arithmetic(int line) {
  *(volatile uint32_t *)(0xE000E180 + 4 * (line >> 5)) |= 1; // CHECK-WARNING: read-modify-write [register-side-effect]
}

struct handlers { volatile uint8_t priority[12]; };
static struct handlers *const handlers = (struct handlers *)0xE000ED18;
void through_a_constant(void) {
  handlers->priority[3] = 1; // CHECK-WARNING: accepts only 32-bit accesses [access-width]
}
