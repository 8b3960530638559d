// Copies that the back end shortens, turns into a loop, or makes by itself.

// RUN: %{clang} --target=riscv32 -O2 -S %s -o %t.s %{remarks} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DEAD --implicit-check-not='may be split'
// RUN: FileCheck %s --check-prefix=ASM < %t.s

// RUN: %{clang} --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -O2 \
// RUN:   -mllvm -arm-memtransfer-tploop=force-enabled -c %s -o %t.o \
// RUN:   %{remarks} 2>&1 | FileCheck %s --check-prefix=LOOP

// RUN: %{clang} --target=sparc -fintegrated-as -O2 -c %s -o %t.o %{remarks} \
// RUN:   2>&1 | FileCheck %s --check-prefix=BYVAL

struct __attribute__((packed)) Header {
  char Kind;
  unsigned Length;
  short Flags;
};

// The two statements write four bytes twice, and each is stored once.
// DEAD:        memset of 7 bytes {{.*}} is split into [[#CLEARED:]] stores
// DEAD-NEXT:   store of 4 bytes {{.*}} is split into [[#7-CLEARED]] stores
// ASM-LABEL:   start:
// ASM-COUNT-7: sb
// ASM-NEXT:    ret
void start(struct Header *H) {
  __builtin_memset(H, 0, sizeof *H);
  H->Length = 5;
}

// LOOP: memset of 700 bytes {{.*}} cannot tell, because it becomes a loop
void clear(struct Header *H) { __builtin_memset(H, 0, 100 * sizeof *H); }

// BYVAL: argument of 7 bytes with alignment 1 may be split
void take(struct Header);
void give(struct Header *H) { take(*H); }
