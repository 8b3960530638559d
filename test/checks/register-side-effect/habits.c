// Flags that the program's own code gives away.
// RUN: %check %s -- --target=thumbv7em-none-eabi

#include <stdint.h>

typedef union {
  struct { uint32_t done : 1, error : 1, : 30; } bit;
  uint32_t reg;
} events;

struct engine {
  volatile uint32_t CAUSE, ALLOW, POLLED, LINES, MIXED, TWO, ACKED, MODE, RUN, POWER;
  volatile events EVENTS;
};
#define A ((struct engine *)0x40001000)
#define B ((struct engine *)0x40002000)
void work(void);

static uint32_t raised(void) {
  uint32_t bits = A->CAUSE;
  bits &= A->ALLOW;
  return bits;
}

void tested_then_ored(uint32_t line) {
  uint32_t now = raised();
  if (now & 8) { // CHECK-NOTE: the bit is found to be set here
    A->CAUSE |= 8;
    // CHECK-WARNING: read-modify-write of 'CAUSE' clears any write-one-to-clear flag that is pending; write just [register-side-effect]
    work();
  }
  if ((now & 16) == 16 && line)
    A->CAUSE = A->CAUSE | 16; // CHECK-WARNING: 'CAUSE' [register-side-effect]
  while (0 == (A->POLLED & 2))
    ;
  A->POLLED |= 2; // CHECK-WARNING: 'POLLED' [register-side-effect]
  if (A->EVENTS.bit.done)
    A->EVENTS.bit.done = 1; // CHECK-WARNING: 'EVENTS' {{.*}} (error) [register-side-effect]
  if (!(A->LINES & line))
    return;
  A->LINES |= line; // CHECK-WARNING: 'LINES' [register-side-effect]
}

// Among settings, `|=` is the way to clear a flag, unless there is another.
void among_settings(void) {
  A->MIXED |= 0x100;
  if (A->MIXED & 1)
    A->MIXED |= 1;

  A->TWO |= 0x100;
  if (A->TWO & 1)
    A->TWO |= 1; // CHECK-WARNING: 'TWO' {{.*}} (mask 0x2) [register-side-effect]
  if (A->TWO & 2)
    A->TWO |= 2; // CHECK-WARNING: 'TWO' {{.*}} (mask 0x1) [register-side-effect]
}

void handler(struct engine *engine) {
  if (engine->ACKED & 1)
    engine->ACKED = 1; // CHECK-NOTE: acknowledged here by writing only that flag
  if (engine->ACKED & 2)
    engine->ACKED = 2;
}

void elsewhere(void) {
  B->ACKED |= 1; // CHECK-WARNING: 'ACKED' clears [register-side-effect]
  B->ACKED &= ~2u; // CHECK-WARNING: 'ACKED' clears [register-side-effect]
  B->ACKED = (B->ACKED & ~3u) | 0x100;
  B->ACKED = B->ACKED;
}

void settings(void) {
  // Set where it is clear, copied, or part of a field.
  if (!(A->MODE & 1))
    A->MODE |= 1;
  if (B->MODE & 2)
    A->MODE |= 2;
  if ((A->MODE & 12) == 4)
    A->MODE |= 12;
  if (A->MODE & 16 || B->MODE)
    A->MODE |= 16;
}

void stop(void) { A->RUN &= ~1u; }

void restores(void) {
  if (A->RUN & 1) {
    stop();
    A->RUN |= 1;
  }
  uint32_t was_on = A->POWER & 1;
  work();
  if (was_on)
    A->POWER |= 1;

  uint32_t saved = A->POWER;
  if (saved & 2)
    work();
  if (saved & 2)
    A->POWER |= 2;

  if (A->POWER & 4) {
    A->POWER = 0;
    A->POWER |= 4;
  }
}

struct state { volatile uint32_t pending; };

void memory(struct state *state) {
  if (state->pending & 1)
    state->pending = 1;
  state->pending |= 2;
}

// A mask is seen through, however it is applied.
struct port { volatile uint32_t RAISED; };
void masks_by_assignment(void) {
  struct port *const p = (struct port *)0x40003000;
  uint32_t now = p->RAISED;
  now = now & 0xFF;
  if (now & 4)
    p->RAISED |= 4; // CHECK-WARNING: 'RAISED' [register-side-effect]
}
