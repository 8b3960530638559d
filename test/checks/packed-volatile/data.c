// Packed data in RAM is volatile for the sake of an interrupt handler.
// RUN: %check %s --prefix=CHECK,M0 -- --target=thumbv6m-none-eabi -mcpu=cortex-m0
// RUN: %check %s -- --target=thumbv7m-none-eabi -mcpu=cortex-m3
// RUN: %check %s --prefix=CHECK,M0,ASSUMED --option embedded-align.MinimumCertainty=assumed -- --target=thumbv6m-none-eabi -mcpu=cortex-m0
struct __attribute__((packed)) value { char data[9]; short next; volatile short flags; };
struct __attribute__((packed)) totals { char valid; unsigned count; };
volatile struct totals own;
extern volatile struct totals elsewhere;

void lock(struct value *v) {
  v->flags = 1; // ASSUMED-WARNING: 'flags' [packed-volatile]
  ((struct value *)0x40000000)->flags = 1; // CHECK-WARNING: 'flags' [packed-volatile]
}
void reset(volatile struct totals *untraced) {
  own.count = 0; // M0-WARNING: 'count' [packed-volatile]
  elsewhere.count = 0; // M0-WARNING: 'count' [packed-volatile]
  untraced->count = 0; // CHECK-WARNING: 'count' [packed-volatile]
}
