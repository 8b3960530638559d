// The only constant address is outside the function that copies.
// RUN: %check %s -- --target=thumbv7em-none-eabi
// RUN: %check %s -- --target=thumbv7em-none-eabi -DBY_FUNCTION

#ifdef BY_FUNCTION
static inline char *find_packets(void) { return (char *)0x50100000; }
#define packets find_packets()
#else
static char *const packets = (char *)0x50100000;
#endif

void clear(unsigned size) {
  __builtin_memset(packets, 0, size); // CHECK-WARNING: device memory at 0x50100000 [mmio-copy]
}
