#include <stdint.h>

struct timer_regs {
  uint8_t enable : 1, prescale : 7;
  uint32_t : 24;
  uint32_t flags;
};
#define TIMER ((volatile struct timer_regs *)0x40008000)
#define IRQ_PRIORITY ((volatile uint8_t *)0xE000E400)

// bitfield-write: a byte store to a 32-bit register.
void timer_start(void) { TIMER->enable = 1; }

// register-side-effect: this clears a pending CAPTURE flag as well.
void timer_acknowledge_overflow(void) { TIMER->flags |= 1; }

// access-width: this core's interrupt controller takes only words.
void timer_set_priority(uint8_t priority) { IRQ_PRIORITY[8] = priority; }
