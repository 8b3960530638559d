// Each kind of witness, beside a twin that lacks it and is only assumed.
// DEFINE: %{flags} = --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
// RUN: %check %s -- %{flags}
// RUN: %check %s --prefix=CHECK,ASSUMED --option embedded-align.MinimumCertainty=assumed -- %{flags}
#include <stddef.h>
#include <stdint.h>

#define WORD(p) (*(uint32_t *)(p))
struct packet { uint8_t *front, *cursor; size_t stride; uint8_t skip; void *user; };
// ASSUMED-NOTE: 'packet.front' is taken to be aligned to 4

// An under-aligned object or member.
static uint8_t bytes[8];
struct tagged { uint8_t kind, body[7]; };
uint32_t objects(struct tagged *t, struct packet *p) {
  uint32_t sum = WORD(bytes); // CHECK-WARNING: cast [pointer-cast]
  sum += WORD(t->body); // CHECK-WARNING: cast [pointer-cast]
  return sum + WORD(p->front); // ASSUMED-WARNING: cast [pointer-cast]
}

struct block { uint16_t count, length; uint8_t payload[]; };
uint32_t allocated(struct block *b) {
  uint32_t sum = WORD(b->payload + 1); // CHECK-WARNING: cast [pointer-cast]
  return sum + WORD(b->payload); // ASSUMED-WARNING: cast [pointer-cast]
}

// A constant that breaks the alignment.
uint32_t constants(struct packet *p) {
  uint32_t sum = WORD(p->front + 14); // CHECK-WARNING: cast [pointer-cast]
  return sum + WORD(p->front + 16); // ASSUMED-WARNING: cast [pointer-cast]
}

// A count of bytes, but not a multiple of a word or a size that the program keeps.
uint32_t offsets(struct packet *p, struct tagged *off_wire, size_t n, size_t size) {
  uint32_t sum = WORD(p->front + n); // CHECK-WARNING: cast [pointer-cast]
  sum += WORD(p->front + off_wire->kind); // CHECK-WARNING: cast [pointer-cast]
  sum += WORD(p->front + p->skip); // ASSUMED-WARNING: cast [pointer-cast]
  sum += WORD(p->front + n * size); // ASSUMED-WARNING: cast [pointer-cast]
  sum += WORD(p->front + n * 3); // CHECK-WARNING: cast [pointer-cast]
  sum += WORD(p->front + 4 * n); // ASSUMED-WARNING: cast [pointer-cast]
  return sum + WORD(p->front + n * p->stride); // ASSUMED-WARNING: cast [pointer-cast]
}
uint32_t in_bytes(struct packet *p) {
  return WORD(bytes + p->stride); // CHECK-WARNING: cast [pointer-cast]
}

// A field that some code moves byte by byte.
uint8_t next_byte(struct packet *p) { return *p->cursor++; }
uint32_t next_word(struct packet *p) { return WORD(p->cursor); } // CHECK-WARNING: cast [pointer-cast]

// A buffer of bytes from callers that cannot be seen.
uint32_t outside(const uint8_t *buffer, void *walked, void *one, size_t n) {
  // ASSUMED-NOTE: 'outside.one' is taken to be aligned to 4
  uint32_t sum = WORD(buffer); // CHECK-WARNING: cast [pointer-cast]
  sum += ((uint32_t *)walked)[n]; // CHECK-WARNING: cast [pointer-cast]
  sum += WORD((char *)one + n); // ASSUMED-WARNING: cast [pointer-cast]
  sum += ((uint32_t *)((char *)one + n))[n]; // ASSUMED-WARNING: cast [pointer-cast]
  sum += ((struct packet *)buffer)->stride; // ASSUMED-WARNING: cast [pointer-cast]
  return sum + ((uint32_t *)one)[1]; // ASSUMED-WARNING: cast [pointer-cast]
}

// An aligned store does not excuse an odd one, and no number of casts does.
static _Alignas(4) uint8_t frame[16];
struct reader { uint8_t *at; };
void even(struct reader *r) { r->at = frame; }
void odd(struct reader *r) { r->at = frame + 1; }
uint32_t first(struct reader *r) { return WORD(r->at); } // CHECK-WARNING: 1 byte past [pointer-cast]
uint32_t second(struct reader *r) { return WORD(r->at + 4); } // CHECK-WARNING: 1 byte past [pointer-cast]
uint32_t third(struct reader *r) { return WORD(r->at + 8); } // CHECK-WARNING: 1 byte past [pointer-cast]
