// RUN: %check %s -- --target=thumbv6m-none-eabi

struct __attribute__((packed)) regs {
  char mode;
  int baud;
};

#define RESET(r) ((r)->baud = 0)

void set(volatile struct regs *r) {
  r->baud = 1; // NOLINT
  r->baud = 2; // NOLINT(embedded-align-packed-volatile)
  // NOLINTNEXTLINE(embedded-align-*)
  r->baud = 3;
  // NOLINTBEGIN(embedded-align-packed-volatile)
  r->baud = 4;
  // NOLINTEND(embedded-align-packed-volatile)
  RESET(r);    // NOLINT(embedded-align-packed-volatile)
  r->baud = 5; // NOLINT(embedded-align-atomic)
  // CHECK-WARNING: 'baud' [packed-volatile]
}
