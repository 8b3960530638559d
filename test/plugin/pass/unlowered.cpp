// IR that the back end cannot take yet is not given to it.

// RUN: %{clang} %{m0} -Os -flto -fwhole-program-vtables -fvisibility=hidden \
// RUN:   -fvirtual-function-elimination -c %s -o %t.o %{remarks} 2>&1 \
// RUN:   | FileCheck %s
// CHECK: cannot tell, because the module has coroutines or type tests

struct Device {
  virtual unsigned read();
};

struct __attribute__((packed)) Regs {
  unsigned Data;
};

void relay(Device &D, Regs &R) { R.Data = D.read(); }
