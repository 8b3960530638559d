// What the same write becomes on each kind of core.
// DEFINE: %{run} = %check %s --option embedded-align.Compiler=clang
// RUN: %{run} --prefix=M4 -- --target=thumbv7em-none-eabi
// RUN: %{run} --prefix=SPLIT -- --target=thumbv7em-none-eabi -mno-unaligned-access
// RUN: %{run} --prefix=SPLIT -- --target=riscv32
// RUN: %{run} --prefix=MIPS -- --target=mips
// RUN: %{run} --prefix=STAND-IN -- --target=x86_64-linux-gnu
// RUN: %{run} --prefix=STAND-IN --option embedded-align.StrictAlignment=true -- --target=thumbv7em-none-eabi
// RUN: %{run} -- --target=msp430 -DALIGNED=2
// RUN: %{run} -- --target=avr -DALIGNED=1

#ifdef ALIGNED
#define PACKED __attribute__((packed, aligned(ALIGNED)))
typedef short word;
#else
#define PACKED __attribute__((packed))
typedef int word;
#endif

struct PACKED regs {
  word baud;
};

void set(volatile struct regs *r) {
  r->baud = 1;
  // M4-WARNING: 'baud' may be unaligned, {{.*}}: it is a word store on cortex-m4 with Clang [packed-volatile]
  // SPLIT-WARNING: 'baud' is split into 4 byte stores [packed-volatile]
  // MIPS-WARNING: 'baud' is split into 2 partial-word stores on mips32r2 [packed-volatile]
  // STAND-IN-WARNING: 'baud' is split into 4 byte stores on a core such as cortex-m0 [packed-volatile]
}
