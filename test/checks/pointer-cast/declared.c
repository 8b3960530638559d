// A fix calls a `memcpy` that a header has declared, and includes nothing.
// DEFINE: %{flags} = --target=thumbv6m-none-eabi -ffreestanding -nostdlibinc
// RUN: %check %s -- %{flags}
// RUN: %check %s -- %{flags} -x c++
#include "Inputs/own-memcpy.h"

void put(char *p, int v) {
  *(int *)p = v; // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: {{^}}  memcpy(p, &v, sizeof v);
}
