// What the remarks say, where they point, and that LLVM's tools read them.

// RUN: %{clang} %{m0} -Os -c %s -o %t.o %{remarks} 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %{clang} %{m0} -Os -c %s -o %t.o 2>&1 | count 0

// RUN: %{clang} %{m0} -Os -c %s -o %t.o -foptimization-record-file=%t.yaml \
// RUN:   -foptimization-record-passes=embedded-align
// RUN: llvm-remarkutil yaml2bitstream %t.yaml -o %t.bits
// RUN: llvm-remarkutil bitstream2yaml %t.bits \
// RUN:   | FileCheck %s --check-prefix=YAML

// YAML:      --- !Analysis
// YAML-NEXT: Pass: embedded-align
// YAML-NEXT: Name: SplitAccess
// YAML-NEXT: DebugLoc: { File: {{.*}}remarks.c
// YAML:      Function: caller
// YAML:      - StoreWidths: {{'?}}2+2
// YAML:      Name: FunctionSize
// YAML:      - ExtraAccesses: '1'
// YAML:      Name: ModuleSize

struct __attribute__((packed, aligned(2))) Frame {
  short Kind;
  unsigned Length;
  char Payload[60];
};

// clang-format off
static inline void setLength(struct Frame *F, unsigned N) { F->Length = N; }
// CHECK: remarks.c:[[@LINE-1]]:71: remark: store of 4 bytes with alignment 2 is split into 2 stores (2+2 bytes) on cortex-m0 [-Rpass-analysis=embedded-align]

void caller(struct Frame *F, unsigned N) { setLength(F, N); }
// CHECK: remarks.c:[[@LINE-1]]:{{[0-9]+}}: remark: 'caller' is 8 bytes, {{[0-9]+}} when naturally aligned; delta: {{[0-9]+}}, extra memory accesses: 1

void copy(struct Frame *To, struct Frame *From) { *To = *From; }
// CHECK: remarks.c:[[@LINE-1]]:{{[0-9]+}}: remark: memcpy of 66 bytes with alignment 2 becomes a call to '__aeabi_memcpy' on cortex-m0
// CHECK: remark: 'copy' is

void timer(volatile long long *T, long long V) { *T = V; }
// CHECK: remarks.c:[[@LINE-1]]:{{[0-9]+}}: remark: volatile store of 8 bytes with alignment 8 is split into 2 stores (4+4 bytes)
// CHECK: remark: 'timer' is 6 bytes, 6 when naturally aligned; delta: 0, extra memory accesses: 0
// CHECK: remark: total for 3 functions:

void plain(long long *P, long long V) { *P = V; }
// clang-format on
