// Correct code whose alignment cannot be proven, each beside its faulty twin.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding -I %S/../Inputs
#include "handles.h"

int start(struct uart *u, uint8_t *a, uint8_t *b) {
  if (u->wide && (uintptr_t)a & 1)
    return -1;
  u->tested = a;
  u->untested = b; // CHECK-NOTE: stored in 'untested' here
  return 0;
}
int narrow_interrupt(struct uart *u) { return *u->tested++; }
int wide_interrupt(struct uart *u) {
  return *(uint16_t *)u->tested & *(uint16_t *)u->untested; // CHECK-WARNING: :36: cast [pointer-cast]
}

void *allocate(size_t);
void open_pool(struct uart *u) { u->pool = allocate(64); }
uint32_t from_pool(struct uart *u, size_t i) {
  uint32_t first = *(uint32_t *)(u->pool + 4 * i);
  return first + *(uint32_t *)(u->pool + i); // CHECK-WARNING: cast [pointer-cast]
}

void use_bytes(struct uart *u, uint8_t *bytes) { u->either = bytes; }
void use_fifo(struct uart *u, struct fifo *f) { u->either = f; }
uint32_t head(struct uart *u) { return ((struct fifo *)u->either)->head; }

int count(struct cache *c) { return ((uint16_t *)c->page)[0]; }
int key(struct cache *c, int i) { return ((uint16_t *)c->page)[i]; }
void clear(struct cache *c) { ((uint16_t *)c->page)[0] = 0; }

void channel(struct dac *d, uint32_t offset) {
  *(volatile uint32_t *)((uintptr_t)d + 4 + offset) = 0;
  *(volatile uint32_t *)((uintptr_t)d + 2) = 0; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}

static uint8_t heap[259];
struct fifo *block(size_t offset) {
  return (struct fifo *)((((uintptr_t)heap + 3) & ~3u) + offset);
}

struct fifo *tagged(struct fifo *f, int flag) { return (struct fifo *)((uintptr_t)f | 2 | flag); }
uint32_t still_tagged(struct fifo *f) {
  return ((struct fifo *)((uintptr_t)f | 2))->head; // CHECK-WARNING: is 2 bytes past [pointer-cast]
}

long element(char type, void *array, size_t i) {
  switch (type) {
  case 'h': return ((short *)array)[i];
  case 'i': return ((int *)array)[i];
  default: return ((long long *)array)[i];
  }
}
void release(void *block) { ((uint32_t *)block - 1)[0] = 0; }

void swap_ends(void *base, size_t n, size_t size) {
  int by_words = ((char *)base - (char *)0) % 4 == 0 && size % 4 == 0;
  for (char *p = base; n--; p += size)
    if (by_words)
      *(uint32_t *)p = 0;
}

uint32_t checksum(const uint8_t *p, int n) {
  uint32_t sum = 0;
  if ((uintptr_t)p & 1 && n > 0) {
    sum = *p++;
    n--;
  }
  for (const uint16_t *h = (const uint16_t *)p; n > 1; n -= 2)
    sum += *h++;
  return sum;
}

void swap_page(char *page, int n, int is_bitmap) {
  for (int i = 0; i < n; i++)
    if (is_bitmap)
      ((uint32_t *)page)[i] ^= 1;
    else
      ((uint16_t *)page)[i] ^= 1;
}
void swap_message(char *message, int i) {
  if (message[0])
    ((uint32_t *)message)[i] ^= 1; // CHECK-WARNING: cast [pointer-cast]
  else
    ((uint16_t *)message)[i] ^= 1; // CHECK-WARNING: cast [pointer-cast]
}
