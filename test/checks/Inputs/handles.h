#include <stddef.h>
#include <stdint.h>

struct uart { int wide; uint8_t *tested, *untested, *pool; void *either; };
struct cache { char *page; };
struct fifo { uint32_t head, tail; };
struct dac { volatile uint32_t control, data[4]; };
