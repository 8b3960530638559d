// A fix does not move a load ahead of something that is sequenced before it.
// RUN: %check %s -- --target=thumbv6m-none-eabi -mcpu=cortex-m0 -ffreestanding -nostdlibinc
struct Port {
  Port &refill(char *);
  void put(int);
};

void relay(Port &P, char *Bytes) {
  P.refill(Bytes).put(*reinterpret_cast<int *>(Bytes)); // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: P.refill(Bytes).put(*reinterpret_cast<int *>(Bytes));
  P.put(*reinterpret_cast<int *>(Bytes)); // CHECK-WARNING: cast [pointer-cast]
  // CHECK-FIXES: P.put(unaligned{{[0-9]*}});
}
