// RUN: %check %s -- --target=thumbv6m-none-eabi -fpack-struct

struct regs { // CHECK-NOTE: 'regs' is packed by '-fpack-struct'
  unsigned baud;
};

void set(volatile struct regs *r) {
  r->baud = 1; // CHECK-WARNING: is split into 4 byte stores [packed-volatile]
}
