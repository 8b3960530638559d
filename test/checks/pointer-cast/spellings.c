// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stddef.h>
#include <stdint.h>

void send(const uint32_t *);

uint32_t laundered(uint8_t *p) { // CHECK-NOTE: 'p' points to 'uint8_t', which is aligned to 1 byte
  uint32_t sum = *(uint32_t *)(void *)p;
  // CHECK-WARNING: :19: cast to 'uint32_t *' needs 4-byte alignment, but the address is not known to be aligned; the load may fault on cortex-m0 [pointer-cast]
  sum += *(uint32_t *)(uintptr_t)p; // CHECK-WARNING: cast to [pointer-cast]
  sum += *(uint32_t *)(uint16_t *)p; // CHECK-WARNING: cast to 'uint32_t *' [pointer-cast]
  void *untyped = p;
  send(untyped); // CHECK-WARNING: conversion to 'const uint32_t *'{{.*}} an access through it may fault [pointer-cast]
  return sum;
}

void constants(void) {
  *(volatile uint32_t *)0x40001004 = 1;
  *(volatile uint32_t *)0x40001002 = 1; // CHECK-WARNING: is 2 bytes past a multiple of 4; the store may fault [pointer-cast]
}
uint32_t *failure(void) { return (uint32_t *)-1; }

// One fault gets one finding.
struct header { uint32_t kind, length; };
uint32_t once(uint8_t *p) {
  struct header *h = (struct header *)p; // CHECK-WARNING: cast to 'struct header *' [pointer-cast]
  void *again = h;
  return h->kind + *(uint32_t *)again + *(uint32_t *)((uint8_t *)h + 4);
}

// These cannot fault.
struct tags { uint8_t first; uint32_t rest; };
struct __attribute__((packed)) loose { uint32_t value; };
typedef uint32_t loose_word __attribute__((aligned(1)));
uint32_t harmless(uint8_t *p, uint32_t *w, uint32_t *pair) {
  uint32_t *end = (uint32_t *)(p + 7);
  return (w < end) + ((struct tags *)p)->first + ((struct loose *)p)->value +
         *(loose_word *)p + sizeof *(uint32_t *)p + *(uint64_t *)pair;
}
uint32_t never_runs(uint8_t *p) {
  const int wide = 0;
  return wide ? *(uint32_t *)p : *p;
}

struct link { struct link *next; };
struct job { uint64_t due; struct link queue; char name[8]; };
#define OWNER(p, member) ((struct job *)((char *)(p) - offsetof(struct job, member)))
uint32_t recovered(struct link *l, char *name, uint32_t *w) {
  return OWNER(l, queue)->due + OWNER(name, name)->due + *(uint32_t *)((char *)w + 8);
}

// An untyped pointer is trusted as one object, but not as a buffer.
extern char __heap_start[];
uint32_t untyped(void *context, uintptr_t base, size_t offset) {
  *(volatile uint32_t *)(base + offset) = *(uint32_t *)__heap_start;
  return *(uint32_t *)context + ((struct header *)context)[1].kind;
}
uint32_t buffer(const void *data, size_t n) {
  const uint32_t *w = data; // CHECK-WARNING: conversion to [pointer-cast]
  return w[n];
}
uint32_t odd_step(void *context) {
  return *(uint32_t *)((char *)context + 1); // CHECK-WARNING: cast to [pointer-cast]
}
struct session { uint32_t id; uint8_t aligned[5], after[8]; };
uint32_t members(void *context) {
  struct session *s = context;
  uint32_t sum = *(uint32_t *)s->aligned;
  return sum + *(uint32_t *)s->after; // CHECK-WARNING: cast to [pointer-cast]
}

void copies(uint8_t *p, uint32_t v) {
  __builtin_memcpy((uint32_t *)p, &v, 4); // CHECK-WARNING: the inlined copy may fault [pointer-cast]
  __builtin_memcpy((void *)(uint32_t *)p, &v, 4);
}
