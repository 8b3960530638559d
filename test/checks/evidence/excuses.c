// Each rule that takes the weight from a witness, beside its faulty twin.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stddef.h>
#include <stdint.h>

// A buffer that is kept after a test.
struct uart { int wide; uint8_t *tested, *untested; void *either; };
int start(struct uart *u, uint8_t *a, uint8_t *b) {
  if (u->wide && (uintptr_t)a & 1)
    return -1;
  u->tested = a;
  u->untested = b; // CHECK-NOTE: stored in 'untested' here
  return 0;
}
int narrow_interrupt(struct uart *u) { return *u->tested++; }
int wide_interrupt(struct uart *u) {
  int sum = *(uint16_t *)u->tested;
  return sum + *(uint16_t *)u->untested; // CHECK-WARNING: cast [pointer-cast]
}

// A `void *` that a tag gives its type.
struct option { int kind, length; void *data; };
void send(struct option *);
void join(void) {
  uint8_t group[8];
  struct option o = {2, 8, group};
  send(&o);
}
int by_test(struct option *o) { return (o->kind & 15) == 1 ? *(int *)o->data : 0; }
int by_masked_switch(struct option *o) {
  switch (o->kind & 15) {
  case 1: return *(int *)o->data;
  default: return 0;
  }
}
int by_length(struct option *o) {
  return o->length >= 4 ? *(int *)o->data : 0; // CHECK-WARNING: cast [pointer-cast]
}
long element(char type, void *array, size_t i) {
  switch (type) {
  case 'h': return ((short *)array)[i];
  default: return ((int *)array)[i];
  }
}

// A `void *` field that holds one of several things.
struct fifo { uint32_t head, tail; };
struct small { uint8_t a, b; } small;
struct task { void *context, *storage; };
static uint8_t storage[8];
void as_small(struct task *t) { t->context = &small; }
static const uint8_t picture[8];
void as_picture(struct task *t) { t->context = (void *)picture; }
void as_text(struct task *t) { t->context = "idle", t->storage = storage; }
uint32_t head(struct task *t) {
  uint32_t sum = ((struct fifo *)t->context)->head;
  return sum + ((struct fifo *)t->storage)->head; // CHECK-WARNING: cast [pointer-cast]
}

// The step back from a payload to its header.
uint32_t header(uint8_t *payload) {
  uint32_t sum = ((struct fifo *)(payload - sizeof(struct fifo)))->head;
  return sum + ((struct fifo *)(payload + sizeof(struct fifo)))->head; // CHECK-WARNING: cast [pointer-cast]
}

// A register that is chosen by its offset.
struct dac { volatile uint32_t control, data[4]; };
void channel(struct dac *d, uint32_t offset) {
  *(volatile uint32_t *)((uintptr_t)d + 4 + offset) = 0;
  *(volatile uint32_t *)((uintptr_t)d + 2) = 0; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}

// Rounding to an alignment that is chosen at run time.
uint32_t rounded(uint8_t *p, size_t to) {
  uint32_t sum = *(uint32_t *)(p + (-(uintptr_t)p & (to - 1)));
  return sum + *(uint32_t *)(p + to); // CHECK-WARNING: cast [pointer-cast]
}

// A test of the bits that a type leaves open.
void fill(void *row, uint8_t *bytes, size_t n) {
  uint16_t *p = row; // CHECK-WARNING: conversion [pointer-cast]
  if ((uintptr_t)p & 3)
    ++p;
  ((uint32_t *)p)[n] = 0;
  if ((uintptr_t)bytes & 3)
    bytes += 2;
  ((uint32_t *)bytes)[n] = 0; // CHECK-WARNING: cast [pointer-cast]
}

// The context of a callback, but not its payload.
static void as_fifo(void *context) { ((struct fifo *)context)->head = 0; }
static void as_byte(void *context) { *(uint8_t *)context = 0; }
static void as_word(void *payload) { *(uint32_t *)payload = 0; } // CHECK-WARNING: cast [pointer-cast]
static void visit(void (*each)(void *), void *context) { each(context); }
void (*on_data)(void *) = as_word;
void callbacks(struct fifo *f) {
  uint8_t own[8], data[8];
  visit(as_fifo, f), visit(as_byte, own), on_data(data);
}

// Tags and markers.
struct fifo *tagged(struct fifo *f, int flag) { return (struct fifo *)((uintptr_t)f | 2 | flag); }
uint32_t still_tagged(struct fifo *f) {
  return ((struct fifo *)((uintptr_t)f | 2))->head; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}
static void *last;
void remember(struct fifo *f) { last = f ? f : (void *)1; }
uint32_t recall(void) { return ((struct fifo *)last)->head; }
uint32_t marker(void) { return ((struct fifo *)1)->head; } // CHECK-WARNING: 1 byte past [pointer-cast]
struct cell { uintptr_t value; };
void set_mark(struct cell *c, struct fifo *f) { c->value = (uintptr_t)f | 2; }
uint32_t after_sweep(struct cell *c) { return ((struct fifo *)c->value)->head; }

// Copies from field to field.
static _Alignas(4) uint8_t page[64];
static uint8_t loose[64];
struct scan { uint8_t *at, *whole; };
struct value { uint8_t *bytes, *buffer; };
void begin(struct scan *s) { s->at = page + 1, s->whole = loose; }
void borrow(struct value *v, struct scan *s) { v->bytes = s->at, v->buffer = s->whole; }
void own(struct value *v) { v->bytes = v->buffer = page; }
uint32_t relayed(struct value *v, struct scan *s) {
  uint32_t sum = *(uint32_t *)v->bytes;
  sum += *(uint32_t *)s->at; // CHECK-WARNING: 1 byte past [pointer-cast]
  return sum + *(uint32_t *)v->buffer; // CHECK-WARNING: cast [pointer-cast]
}

// A field that holds both borrowed and allocated bytes, or text.
struct name { uint8_t *letters; const char *data; };
static void release(void *block) { ((struct fifo *)block)->head = 0; }
void lend(struct name *n, uint8_t *letters, const char *text) { n->letters = letters, n->data = text; }
void untitled(struct name *n) { n->data = "none"; }
uint32_t drop(struct name *n) {
  release(n->letters);
  return *(uint16_t *)n->data + *(uint32_t *)n->letters; // CHECK-WARNING: cast to 'uint32_t *' [pointer-cast]
}

// What is too small for the access.
static uint32_t by_size(const void *p, int size) { return size > 2 ? *(const uint32_t *)p : 0; }
static uint32_t as_given(const void *p) { return *(const uint32_t *)p; } // CHECK-WARNING: cast [pointer-cast]
static uint32_t past(const struct small *s, int more) { return more ? *(const uint32_t *)(s + 2) : 0; }
uint32_t sizes(int size) {
  static uint8_t two[2], four[4];
  return by_size(two, size) + as_given(four) + past(&small, size);
}

// The block after an allocator's packed header.
struct __attribute__((packed)) chunk { uint32_t size; uint8_t data[]; };
static void *block_of(struct chunk *c) { return c->data; }
void *allocated(struct chunk *c) { return ((struct task *)block_of(c))->context; }
uint32_t payload_of(struct chunk *c) {
  return ((struct fifo *)c->data)->head; // CHECK-WARNING: packed member [packed-member-address]
}

// A pointer that is only printed.
int print(const char *format, ...), scan(const char *format, ...);
void show(void) {
  print("%p", (uint32_t *)(page + 1));
  scan("%u", (uint32_t *)(page + 1)); // CHECK-WARNING: 1 byte past [pointer-cast]
}

// A block that is carved up as it is allocated.
void *malloc(size_t);
struct plan { uint32_t *table; };
void carve(struct plan *p, size_t first, size_t second) {
  char *block = malloc(first + second + 8);
  p->table = (uint32_t *)(block + first);
  *(uint32_t *)(block + second) = 0; // CHECK-WARNING: cast [pointer-cast]
}

// A saved distance within an array, but not the length of a record in a frame.
void *restore(struct task *stack, ptrdiff_t saved) { return ((struct task *)((char *)stack + saved))->context; }
uint32_t next_record(struct fifo *record, size_t length) {
  return ((struct fifo *)((char *)record + length))->head; // CHECK-WARNING: cast [pointer-cast]
}
