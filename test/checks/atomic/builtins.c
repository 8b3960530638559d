// RUN: %check %s --option embedded-align.Compiler=clang -- --target=thumbv7em-none-eabi -mcpu=cortex-m4 -ffreestanding
// RUN: clang --target=thumbv7em-none-eabi -ffreestanding -w -O2 -S -o - %s | FileCheck %s --check-prefix=ASM
#include <stdint.h>

struct __attribute__((packed)) shared { uint8_t flag; uint32_t count; _Atomic uint32_t ticks; };
// CHECK-NOTE: 'shared' is packed here

// ASM-LABEL: direct:
// ASM: bl __atomic_
uint32_t direct(struct shared *s) {
  return __atomic_fetch_add(&s->count, 1, __ATOMIC_RELAXED);
  // CHECK-WARNING: atomic operation on 'uint32_t' needs 4-byte alignment, but the address is not known to be aligned; Clang makes it a call to the generic atomic library on cortex-m4 [atomic]
}

// ASM-LABEL: indirect:
// ASM: ldrex
uint32_t indirect(struct shared *s) {
  uint32_t *count = &s->count;
  return __atomic_fetch_add(count, 1, __ATOMIC_RELAXED); // CHECK-WARNING: it may fault on cortex-m4 [atomic]
}

// ASM-LABEL: legacy:
// ASM: ldrex
uint32_t legacy(struct shared *s) {
  return __sync_fetch_and_add(&s->count, 1); // CHECK-WARNING: it may fault on cortex-m4 [atomic]
}

void qualified(struct shared *s) {
  s->ticks++; // CHECK-WARNING: atomic operation [atomic]
}

static uint8_t mailbox[8];
// CHECK-FIXES: static uint8_t mailbox[8] __attribute__((aligned(4)));
void from_bytes(void) {
  __atomic_store_n((uint32_t *)mailbox, 1, __ATOMIC_RELAXED); // CHECK-WARNING: atomic operation [atomic]
}

struct __attribute__((packed, aligned(4))) tidy { uint32_t count; uint8_t flag; };
uint32_t correct(struct tidy *t, struct shared *s, uint32_t *plain, void *context) {
  return __atomic_load_n(&t->count, 0) + __atomic_load_n(&s->flag, 0) +
         __atomic_load_n(plain, 0) + __atomic_load_n((uint32_t *)context, 0);
}

uint32_t exclusive(struct shared *s) {
  return __builtin_arm_ldrex(&s->count); // CHECK-WARNING: it may fault on cortex-m4 [atomic]
}
