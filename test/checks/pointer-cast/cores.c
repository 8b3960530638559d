// What can fault depends on the core.
// RUN: %check %s --prefix=CHECK,M0,STRICT -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
// RUN: %check %s --prefix=CHECK,M4 -- --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -ffreestanding
// RUN: %check %s --prefix=CHECK,STRICT,ANY --option embedded-align.StrictAlignment=true -- --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -ffreestanding
// RUN: %check %s --prefix=CHECK,STRICT,ANY -- --target=x86_64-linux-gnu -ffreestanding
// RUN: %check %s --prefix=CHECK,RV --option embedded-align.MinimumCertainty=certain -- --target=riscv32 -ffreestanding
// RUN: %check %s --prefix=NONE --checks=embedded-align-pointer-cast -- --target=avr -mmcu=atmega328p -ffreestanding
#include <stdint.h>

_Alignas(4) uint8_t frame[16];

uint32_t proven(void) {
  return *(uint32_t *)(frame + 1);
  // STRICT-WARNING: is 1 byte past a multiple of 4 [pointer-cast]
  // RV-WARNING: is 1 byte past a multiple of 4 [pointer-cast]
}
uint32_t proven_register(void) {
  return *(volatile uint32_t *)0x40000002; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}
uint32_t word(uint8_t *p) {
  return *(uint32_t *)p; // STRICT-WARNING: the load may fault on{{.*}}cortex-m0 [pointer-cast]
}
uint32_t two_words(uint8_t *p) {
  uint32_t *w = (uint32_t *)p;
  // STRICT-WARNING: the load may fault [pointer-cast]
  // M4-WARNING: a merged multi-word access may fault on cortex-m4 [pointer-cast]
  return w[0] + w[1];
}
uint32_t volatile_words(uint8_t *p) {
  volatile uint32_t *w = (volatile uint32_t *)p; // STRICT-WARNING: the load [pointer-cast]
  return w[0] + w[1];
}
uint64_t wide(uint8_t *p) {
  return *(uint64_t *)p;
  // M0-WARNING: the load may fault on cortex-m0 [pointer-cast]
  // M4-WARNING: the load may fault on cortex-m4 [pointer-cast]
  // ANY-WARNING: the load may fault on a core such as cortex-m0 [pointer-cast]
}
float real(uint8_t *p) {
  return *(float *)p;
  // STRICT-WARNING: the load [pointer-cast]
  // M4-WARNING: the load may fault on cortex-m4 [pointer-cast]
}
