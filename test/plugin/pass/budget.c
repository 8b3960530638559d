// A function may lose as many bytes as the budget, and no more. Four byte
// stores and three shifts are 12 bytes more than one word store.

// DEFINE: %{compile} = %{clang} %{m0} -Os -c %s -o %t.o -mllvm
// RUN: %{compile} -embedded-align-budget=12 2>&1 | count 0
// RUN: not %{compile} -embedded-align-budget=11 2>&1 | FileCheck %s
// RUN: not %{compile} -embedded-align-budget=-1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// BAD: embedded-align-budget{{.*}} '-1' value invalid

struct __attribute__((packed)) Regs {
  unsigned Data;
};

// CHECK: budget.c:[[@LINE+2]]:6: error: code size lost to under-alignment (12)
// CHECK-SAME: exceeds limit (11) in 'put'
void put(volatile struct Regs *R, unsigned V) { R->Data = V; }
