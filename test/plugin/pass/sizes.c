// Both sizes of each function equal those of real objects.

// RUN: %{check-sizes} %{m0} -O0 %s
// RUN: %{check-sizes} %{m0} -Os -g %s
// RUN: %{check-sizes} %{m0} -Os -fropi -frwpi %s
// RUN: %{check-sizes} %{m4} -O2 %s
// RUN: %{check-sizes} %{m4} -Oz -mno-unaligned-access %s
// RUN: %{check-sizes} --target=riscv32 -Os -ffunction-sections %s
// RUN: %{check-sizes} --target=aarch64-none-elf -mstrict-align -O0 %s
// RUN: %{check-sizes} --target=sparcv9 -fintegrated-as -fPIC -O2 %s
// RUN: %{check-sizes} --target=sparc -fintegrated-as -O0 %s
// RUN: %{check-sizes} --target=mips -O2 %s

// `opt` has to work out the CPU, the level and the relocation model.
// DEFINE: %{flags} =
// DEFINE: %{through-opt} = clang %{flags} -c %s -o %t.o \
// DEFINE:   && llvm-nm -P -td %t.o > %t.txt \
// DEFINE:   && clang %{flags} -c -emit-llvm %s -o %t.bc \
// DEFINE:   && %{opt} %{print} %t.bc 2>> %t.txt && FileCheck %s < %t.txt
// REDEFINE: %{flags} = %{m0} -O0
// RUN: %{through-opt}
// REDEFINE: %{flags} = %{m4} -Os -fPIC
// RUN: %{through-opt}
// REDEFINE: %{flags} = --target=riscv64 -march=rv64gc -mabi=lp64d -O2
// RUN: %{through-opt}
// CHECK: scale T {{[0-9]+}} [[SIZE:[0-9]+]]
// CHECK: function scale: size=[[SIZE]] aligned-size=

#ifndef ALIGNED
#pragma pack(1)
#endif
struct sample {
  long long time;
  float gain;
  unsigned count;
  unsigned short flags, spare[3];
};

extern float offset;

void reset(volatile struct sample *s) {
  s->count = 0x12345678;
  s->flags = 0x8001;
}

float scale(volatile struct sample *s, float x) { return s->gain * x + offset; }

long long later(volatile struct sample *s) { return s->time + 1000000007; }
