// Conventions of pointers that come from memory, each beside its faulty twin.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stdint.h>

struct pool { uint8_t *free, *message; };
struct block { struct block *next; uint32_t size; };
struct header { uint32_t kind, size; };
uint8_t *find_block(void);

uint32_t take(struct pool *p) {
  uint8_t *block = p->free;
  p->free = *(uint8_t **)block;
  return *(uint32_t *)(block + 4);
}
uint32_t found(void) { return ((struct block *)find_block())->size; }
uint32_t received(void) {
  return ((struct header *)find_block())->size; // CHECK-WARNING: cast [pointer-cast]
}
void split(uint32_t size) {
  ((struct block *)(find_block() + size))->next = 0; // CHECK-WARNING: cast [pointer-cast]
}
void donate(uint8_t *bytes) {
  ((struct block *)bytes)->next = 0; // CHECK-WARNING: cast [pointer-cast]
}

struct option { int kind, length; void *data; };
void send(struct option *);
void join(void) {
  uint8_t group[8];
  struct option o = {2, 8, group};
  send(&o);
}
int by_test(struct option *o) { return (o->kind & 15) == 1 ? *(int *)o->data : 0; }
int by_switch(struct option *o) {
  switch (o->kind) {
  case 1: return *(int *)o->data;
  default: return 0;
  }
}
int by_length(struct option *o) {
  return o->length >= 4 ? *(int *)o->data : 0; // CHECK-WARNING: cast [pointer-cast]
}

uint32_t beside_a_link(struct pool *p) {
  *(void **)p->free = 0;
  return *(uint32_t *)p->message; // CHECK-WARNING: cast [pointer-cast]
}
