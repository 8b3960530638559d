// Sizes stay exact beside everything that ties one function's code to the rest
// of the module, and after the passes that follow the last extension point.

// RUN: %{check-sizes} %{m0} -Os %s
// RUN: %{check-sizes} %{m0} -O0 -g -funwind-tables %s
// RUN: %{check-sizes} %{m4} -Oz -mno-unaligned-access %s
// RUN: %{check-sizes} %{m0} -Os -fsanitize=kernel-address %s
// RUN: %{check-sizes} %{m0} -Os -Xclang -fmerge-functions %s
// RUN: %{clang} %{m0} -Os -c %s -o %t.o %{remarks} 2>&1 | FileCheck %s

struct __attribute__((packed)) Regs {
  char Tag;
  volatile unsigned Data;
};

asm(".macro pause\n nop\n nop\n.endm");

static unsigned Sent, Lost;

template <int N> __attribute__((noinline)) void put(Regs *R) { R->Data = N; }

extern "C" {
// CHECK-DAG: 'assembly' is {{[0-9]+}} bytes
void assembly(Regs *R) {
  R->Data = ++Sent;
  asm volatile("pause\n .balign 16\n .space 6");
}

// CHECK-DAG: 'inRam' is {{[0-9]+}} bytes
__attribute__((section(".ramfunc"))) void inRam(Regs *R) { R->Data = ++Lost; }
void otherName(Regs *) __attribute__((alias("inRam")));

// CHECK-DAG: 'vendor.write' is {{[0-9]+}} bytes
void renamed(Regs *R) asm("vendor.write");
void renamed(Regs *R) { R->Data = Sent + Lost; }

// CHECK-DAG: 'handler' is {{[0-9]+}} bytes
__attribute__((weak)) void handler(Regs *R) { R->Data = R->Data * 3 + 1; }
void twin(Regs *R) { R->Data = R->Data * 3 + 1; }
void triplet(Regs *R) { R->Data = R->Data * 3 + 1; }

// CHECK-DAG: '_Z3putILi7EEvP4Regs' is {{[0-9]+}} bytes
void instantiate(Regs *R) { put<7>(R); }
}
