// arm-none-eabi-gcc makes an enumeration as small as it can, unless told not to.
// RUN: %check %s --prefix=DEFAULT -- --target=thumbv6m-none-eabi
// RUN: %check %s --prefix=SHORT -- --target=thumbv6m-none-eabi -fshort-enums
// RUN: %check %s --option embedded-align.Compiler=clang -- --target=thumbv6m-none-eabi

struct control {
  enum { SLOW, FAST } speed : 1;
  unsigned rest : 31;
};

void set(volatile struct control *c) {
  c->speed = FAST;
  // DEFAULT-WARNING: it may be a byte load and a byte store on cortex-m0 with GCC [bitfield-write]
  // SHORT-WARNING: it is a byte load and a byte store on cortex-m0 with Clang and GCC [bitfield-write]
}
