// A test of the address ends the warning in any spelling, and only on the
// paths where it passed.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WORD(p) (*(const uint32_t *)(p))
void note(const char *);

uint32_t mask(const uint8_t *p) { return (uintptr_t)p & 3 ? 0 : WORD(p); }
uint32_t modulo(const uint8_t *p) { return (size_t)p % sizeof(int) ? 0 : WORD(p); }
uint32_t signed_modulo(const uint8_t *p) { return (int)p % 4 != 0 ? 0 : WORD(p); }
uint32_t shifted(const uint8_t *p) { return (uintptr_t)p << 30 ? 0 : WORD(p); }
uint32_t builtin(const uint8_t *p) { return __builtin_is_aligned(p, 4) ? WORD(p) : 0; }
uint32_t rounded(const uint8_t *p) {
  return ((uintptr_t)p & ~3u) == (uintptr_t)p ? WORD(p) : 0;
}
uint32_t one_bit_at_a_time(const uint8_t *p) {
  if ((uintptr_t)p & 1 || (uintptr_t)p & 2)
    return 0;
  return WORD(p);
}
uint32_t both(const uint8_t *a, const uint8_t *b) {
  if (__builtin_expect(!!(((uintptr_t)a | (uintptr_t)b) & 3), 0))
    return 0;
  return WORD(a) + WORD(b);
}
uint32_t through_a_flag(const uint8_t *p, size_t n) {
  bool fast = n >= 4 && !((uintptr_t)p & 3);
  note("either");
  return fast ? WORD(p) : 0;
}
uint32_t through_a_set_flag(const uint8_t *p) {
  int fast = 0;
  if (((uintptr_t)p & 3) == 0)
    fast = 1;
  return fast ? WORD(p) : 0;
}
uint32_t sum(const uint8_t *p, size_t at) {
  return (uintptr_t)(p + at) & 3 ? 0 : WORD(p + at);
}
uint32_t offset_only(const uint32_t *words, size_t at) {
  return at % 4 ? 0 : WORD((const uint8_t *)words + at);
}
uint32_t by_case(const uint8_t *p) {
  switch ((uintptr_t)p & 3) {
  case 0:
    return WORD(p);
  case 1:
    return WORD(p + 3);
  default:
    return 0;
  }
}
uint32_t falls_through(const uint8_t *p) {
  switch ((uintptr_t)p & 3) {
  case 1: p++; // fall through
  case 2: p++; // fall through
  case 3: p++;
  }
  return WORD(p);
}

static inline bool is_aligned(const void *p, size_t to) {
  if ((uintptr_t)p & (to - 1))
    return false;
  return true;
}
static inline int validate(const void *p) {
  if (!p)
    return -1;
  return is_aligned(p, 4) ? 0 : -2;
}
static inline void require_words(const void *p) {
  if ((uintptr_t)p % 4)
    __builtin_trap();
}
uint32_t predicate(const uint8_t *p) { return is_aligned(p, 8) ? WORD(p) : 0; }
uint32_t status(const uint8_t *p) { return validate(p) != 0 ? 0 : WORD(p); }
uint32_t checker(const uint8_t *p) { require_words(p); return WORD(p); }

void assert_failed(const char *, int);
void board_assert(bool);
#define ASSERT(c) ((c) ? (void)0 : assert_failed(__FILE__, __LINE__))
#define HALT_UNLESS(c) do { if (!(c)) for (;;); } while (0)
uint32_t handler(const uint8_t *p) { ASSERT(!((uintptr_t)p & 3)); return WORD(p); }
uint32_t function(const uint8_t *p) { board_assert(!((uintptr_t)p & 3)); return WORD(p); }
uint32_t halts(const uint8_t *p) { HALT_UNLESS(!((uintptr_t)p & 3)); return WORD(p); }
uint32_t assumed(const uint8_t *p) { __builtin_assume(!((uintptr_t)p & 3)); return WORD(p); }

struct port { const uint8_t *data; int wide; };
uint32_t field(struct port *s) {
  if ((uintptr_t)s->data & 3)
    return 0;
  note("sending");
  return WORD(s->data);
}
uint32_t same_mode(struct port *s, const uint8_t *p) {
  if (s->wide)
    if ((uintptr_t)p & 3)
      return 0;
  note("sending");
  return s->wide ? WORD(p) : *p;
}

uint32_t too_weak(const uint8_t *p) {
  return (uintptr_t)p & 1 ? 0 : WORD(p); // CHECK-WARNING: only known to be a multiple of 2 [pointer-cast]
}
uint32_t weak_predicate(const uint8_t *p) {
  return is_aligned(p, 2) ? WORD(p) : 0; // CHECK-WARNING: multiple of 2 [pointer-cast]
}
uint32_t inverted(const uint8_t *p) {
  return (uintptr_t)p & 3 ? WORD(p) : 0; // CHECK-WARNING: needs 4-byte [pointer-cast]
}
uint32_t other_pointer(const uint8_t *p, const uint8_t *q) {
  return (uintptr_t)q & 3 ? 0 : WORD(p); // CHECK-WARNING: needs 4-byte [pointer-cast]
}
uint32_t moved_after(const uint8_t *p) {
  if ((uintptr_t)p & 3)
    return 0;
  p += 6;
  return WORD(p); // CHECK-WARNING: is 2 bytes past a multiple of 4 [pointer-cast]
}
uint32_t only_logged(const uint8_t *p) {
  if ((uintptr_t)p & 3)
    note("unaligned");
  return WORD(p); // CHECK-WARNING: not known to be aligned [pointer-cast]
}
uint32_t one_path(const uint8_t *p, int careful) {
  if (careful && (uintptr_t)p & 3)
    return 0;
  return WORD(p); // CHECK-WARNING: not known to be aligned [pointer-cast]
}
uint32_t either(const uint8_t *p, int force) {
  if (!((uintptr_t)p & 3) || force)
    return WORD(p); // CHECK-WARNING: not known to be aligned [pointer-cast]
  return 0;
}

uint32_t tested_afterwards(const void *p, size_t n) {
  const uint32_t *w = p;
  uint32_t sum = 0;
  if ((uintptr_t)w & 3)
    return 0;
  while (n--)
    sum += *w++;
  return sum;
}
uint32_t tested_too_late(const uint8_t *p) {
  const uint32_t *w = (const uint32_t *)p; // CHECK-WARNING: not known to be aligned [pointer-cast]
  uint32_t first = w[0];
  return (uintptr_t)w & 3 ? 0 : first + w[1];
}

// A test of another pointer on one path does not make the other path idle.
uint32_t beside_a_test(uint8_t *other, int mode) {
  static _Alignas(4) uint8_t words[8];
  uint8_t *p = words + 1;
  if (mode) {
    p = words;
    if ((uintptr_t)other % 2)
      *other = 0;
  }
  return *(uint32_t *)p; // CHECK-WARNING: can be {{.*}} [pointer-cast]
}
