#include <stdint.h>

static inline int is_word_aligned(const void *p) {
  return ((uintptr_t)p & 3) == 0;
}

static inline int is_set(const void *p) { return p != 0; }
