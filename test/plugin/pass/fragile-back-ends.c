// A compile that works without the pass works with it, even where the whole
// back end cannot be run.

// DEFINE: %{compile} = %{clang} -O2 -S %s -o %t.s %{remarks}

// RUN: %{compile} %{m0} -mllvm -stop-after=finalize-isel 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PART
// PART: cannot tell, because an option runs only a part of the back end

// RUN: %{compile} --target=mips -mips16 2>&1 | FileCheck %s --check-prefix=M16
// M16: 'get' is not measured, because LLVM cannot assemble MIPS16 code

// RUN: %{compile} --target=m68k 2>&1 | FileCheck %s --check-prefix=M68K
// M68K: 'get' is not measured, because LLVM's M68k back end is experimental

struct __attribute__((packed)) Sample {
  char Channel;
  unsigned Count;
  float Gain;
};

unsigned get(volatile struct Sample *S) { return S->Count + S->Gain; }
