// Before the link there is no code to measure. The linker can load the pass.

// REQUIRES: lld

// DEFINE: %{compile} = %{clang} %{m0} -Os -c %s -o %t.o %{remarks}
// DEFINE: %{link} = ld.lld %t.o -e put -o %t.elf --load-pass-plugin=%{pass} \
// DEFINE:   -mllvm -pass-remarks-analysis=embedded-align > %t.txt 2>&1 \
// DEFINE:   && llvm-nm -P -td %t.elf >> %t.txt

// RUN: %{compile} -flto 2>&1 | FileCheck %s
// RUN: %{link} && FileCheck %s --check-prefix=LINK < %t.txt
// RUN: %{compile} -flto=thin 2>&1 | FileCheck %s
// RUN: %if !llvm-19 %{ %{link} && FileCheck %s --check-prefix=LINK < %t.txt %}
// CHECK: is split into 4 stores
// CHECK: 'put' is not measured, because its code is generated at link time
// LINK:  is split into 4 stores
// LINK:  'put' is [[SIZE:[0-9]+]] bytes
// LINK:  put T {{[0-9]+}} [[SIZE]]

// RUN: %{compile} -flto -mllvm -embedded-align-budget=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BUDGET
// BUDGET: warning: cannot hold 'put' to the embedded-align budget

struct __attribute__((packed)) Regs {
  unsigned Data;
};

void put(volatile struct Regs *R, unsigned V) { R->Data = V; }
