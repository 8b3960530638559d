// RUN: %check %s -- --target=thumbv6m-none-eabi
// RUN: %check %s --prefix=STRICT --option embedded-align-bitfield-write.StrictMode=true -- --target=thumbv6m-none-eabi

struct control {
  unsigned on : 1, rest : 31;
};
volatile struct control in_memory;

unsigned set(volatile struct control *c) {
  c->on = 1; // STRICT-WARNING: write to bit-field 'on' leaves the access to its 32-bit register to the compiler: it is a word load and a word store [bitfield-write]
  in_memory.on = 1;
  return c->on;
}
