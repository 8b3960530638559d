// The classic example: four stores to a struct, packed and not, on Cortex-M0.

// DEFINE: %{ir} = %{clang} %{m0} -S -emit-llvm -o - %s
// DEFINE: %{packed} = '-DPACKING=__attribute__((packed))'

// RUN: %{ir} -O0 %{packed} | FileCheck %s
// RUN: %{ir} -Os %{packed} | FileCheck %s
// RUN: clang %{m0} -S -emit-llvm -o - %s -O0 %{packed} \
// RUN:   | %{opt} -passes=embedded-align-annotate -S | FileCheck %s
// RUN: %{check-sizes} %{m0} -O0 %{packed} %s
// RUN: %{check-sizes} %{m0} -Os %{packed} %s

// RUN: %{ir} -O0 -DPACKING= %{remarks} 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{ir} -Os -DPACKING= %{remarks} 2>&1 | FileCheck %s --check-prefix=NONE
// NONE-NOT: {{embedded.align[].]}}
// NONE: define {{.*}} @set(
// NONE-NOT: {{embedded.align[].]}}

struct PACKING {
  char a;
  int b;
  char c;
  short d;
} s;

void set(void) {
  s.a = 0xAA;
  s.b = 0xFFFFEEEE;
  s.c = 0x55;
  s.d = 0xA5A5;
}

// CHECK:      store i8
// CHECK-NOT:  !embedded
// CHECK:      store i32 {{.*}} !embedded.align.split ![[INT:[0-9]+]]
// CHECK-NEXT: store i8
// CHECK-NOT:  !embedded
// CHECK:      store i16 {{.*}} !embedded.align.split ![[SHORT:[0-9]+]]
// CHECK:      ![[INT]] = !{i32 1, i32 1, i32 1, i32 1}
// CHECK:      ![[SHORT]] = !{i32 1, i32 1}
