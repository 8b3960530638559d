// Without a C library there is no <string.h> to include.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding -nostdlibinc
void put(char *p, int v) {
  *(int *)p = v; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: __builtin_memcpy(p, &v, sizeof v);
}
