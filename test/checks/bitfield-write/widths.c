// RUN: %check %s --prefix=CHECK,M0 -- --target=thumbv6m-none-eabi
// RUN: %check %s --prefix=CHECK,RV32 -- --target=riscv32

#include <stdint.h>

struct bare {
  uint8_t run : 1, speed : 3;
  // CHECK-NOTE: 'reg = (reg & ~0xeu) | (((uint32_t)value << 1) & 0xeu)'
  // CHECK-NOTE: the register is taken to be as wide as the bus
};

void narrow(void) {
  ((volatile struct bare *)0x40000000)->speed = 1;
  // CHECK-WARNING: write to bit-field 'speed' is narrower than its 32-bit register: it is a byte load and a byte store on {{.*}} with Clang and GCC [bitfield-write]
}

union tune {
  struct {
    uint32_t gain : 6, : 10, delay : 8, : 8;
    // RV32-NOTE: 'word = (word & ~0xff0000u) | (((uint32_t)value << 16) & 0xff0000u)'
  } bit;
  uint32_t word;
};

void depends_on_compiler(volatile union tune *t) {
  t->bit.gain = 1;
  t->bit.delay = 1; // RV32-WARNING: narrower than its 32-bit register: it is a byte store on generic-rv32 with GCC [bitfield-write]
}

struct __attribute__((packed)) packed {
  // CHECK-NOTE: 'packed' is packed here
  uint32_t low : 3, high : 29;
};

struct wide {
  uint64_t low : 3, high : 61;
  // CHECK-NOTE: it spans more than one register
};

void split(volatile struct packed *p, volatile struct wide *w) {
  p->low = 1; // CHECK-WARNING: is split, not one access to its 32-bit register: it is 4 byte loads and 4 byte stores on {{.*}} with Clang; with GCC it is a byte load and a byte store [bitfield-write]
  w->high |= 1; // CHECK-WARNING: update of bit-field 'high' is split, {{.*}} touching 4 neighbouring bytes [bitfield-write]
}

union byte_register {
  struct {
    uint8_t reset : 1, on : 1;
  } bit;
  uint8_t reg;
};

union short_register {
  struct {
    uint32_t on : 1, : 31;
  } bit;
  uint16_t reg;
};

void scalar_gives_width(volatile union byte_register *b,
                        volatile union short_register *s) {
  b->bit.on = 1;
  s->bit.on = 1; // CHECK-WARNING: is wider than its 16-bit register: {{.*}} touching 2 neighbouring bytes [bitfield-write]
}
