// RUN: %check %s --prefix=CHECK,M0 -- --target=thumbv6m-none-eabi -O2
// RUN: %check %s --prefix=CHECK,M4 -- --target=thumbv7em-none-eabi -O2

#include <stdint.h>

struct serial {
  volatile uint32_t data; // CHECK-NOTE: 'data' is declared here
  union {
    volatile uint32_t crc;
    volatile uint8_t crc_byte[4];
  };
  volatile union {
    struct {
      _Bool ready : 1; // CHECK-NOTE: access the whole 32-bit register
      uint32_t level : 31;
    } bit;
    uint32_t word;
  } status;
  volatile uint16_t low, high;
  volatile uint64_t time;
};
#define SERIAL ((struct serial *)0x40013000)

void lanes(int i) {
  *(volatile uint8_t *)&SERIAL->data = 1;
  SERIAL->crc_byte[1] = 1;
  SERIAL->high = 1;
  ((volatile uint8_t *)&SERIAL->data)[1] = 1;
  // CHECK-WARNING: write to 'volatile uint8_t' reaches one lane of its 32-bit register: it is a byte store [access-width]
  ((volatile uint16_t *)&SERIAL->data)[i] = 1; // CHECK-WARNING: one lane [access-width]

  volatile uint8_t *bytes = (volatile uint8_t *)&SERIAL->data;
  bytes[0] = 1;
  bytes[3] = 1; // CHECK-WARNING: one lane [access-width]
}

void two_registers_at_once(void) {
  *(volatile uint32_t *)&SERIAL->low = 1; // CHECK-WARNING: is wider than its 16-bit register: {{.*}} touching 2 neighbouring bytes [access-width]
  *(volatile uint32_t *)&SERIAL->crc_byte[0] = 1;
}

uint32_t bit_fields(void) {
  return SERIAL->status.bit.level +
         SERIAL->status.bit.ready; // CHECK-WARNING: read of bit-field 'ready' is narrower than its 32-bit register: it is a byte load [access-width]
}

volatile uint64_t ticks;

uint64_t wide(void) {
  return ticks + SERIAL->time; // CHECK-WARNING: read of 'time' takes more than one bus access, so its value can tear: it is 2 word loads [access-width]
}

uint64_t __atomic_load_locked(const volatile uint64_t *object) { return *object; }
void atomic_store_u64(volatile uint64_t *object, uint64_t value) { *object = value; }

void system_space(int line) {
  ((volatile uint32_t *)0xE000E400)[line] = 0;
  ((volatile uint8_t *)0xE000E400)[line] = 0; // M0-WARNING: is in the range 0xe0000000-0xe00fffff, which accepts only 32-bit accesses [access-width]
}

struct __attribute__((packed)) packet { // M4-NOTE: 'packet' is packed here
  uint16_t kind;
  uint32_t size;
};

uint32_t unaligned(void) {
  return ((struct packet *)0x20000000)->size +
         ((struct packet *)0x50000002)->size +
         ((struct packet *)0x50000000)->size; // M4-WARNING: read of 'size' is unaligned, which faults in device memory [access-width]
}

struct control_block { volatile uint32_t id[6]; volatile uint8_t priority[12]; };
void through_a_variable(int handler) {
  struct control_block *block = (struct control_block *)0xE000ED00;
  block->priority[handler] = 0; // M0-WARNING: accepts only 32-bit accesses [access-width]
}
