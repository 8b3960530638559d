#include <stdint.h>

static inline int on_word(const void *p) { return ((uintptr_t)p & 3) == 0; }
static inline const uint8_t *payload(const uint8_t *p) { return p + 6; }
