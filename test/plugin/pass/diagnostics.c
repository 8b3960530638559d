// The back end runs several times, and the compiler still speaks only once.

// DEFINE: %{compile} = %{clang} %{m0} -Os -c %s -o %t.o %{remarks}
// RUN: %{compile} -Wframe-larger-than=16 -fstack-usage 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: count 1 < %t.su
// CHECK:     'f' is {{[0-9]+}} bytes
// CHECK-DAG: warning: stack frame size
// CHECK-DAG: warning: from the assembler

// RUN: not %{compile} -DBROKEN 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BROKEN --implicit-check-not=error:
// BROKEN: is split into 4 stores
// BROKEN: 'f' is not measured, because the back end failed:
// BROKEN-SAME: invalid instruction
// BROKEN: error: invalid instruction

struct __attribute__((packed)) Regs {
  unsigned Data;
};

void f(volatile struct Regs *R) {
  volatile char Buffer[64];
  R->Data = Buffer[R->Data];
  __asm__(".warning \"from the assembler\"");
#ifdef BROKEN
  __asm__("xyzzyxyzzy r0");
#endif
}
