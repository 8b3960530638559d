// The plugin takes from the real flags what other hosts must be told. Each
// finding is held to the assembly of the same compile.

// RUN: rm -rf %t && mkdir %t && cp %s %t/bits.c && cd %t
// DEFINE: %{compile} = %cc -O2 -S bits.c 2>findings.txt

// RUN: echo 'CheckOptions: {embedded-align.AapcsBitfieldWidth: false}' \
// RUN:   > .clang-tidy
// RUN: %{compile} && cat findings.txt bits.s | %match --check-prefix=PLAIN
// PLAIN-NOT: strb

// RUN: echo '{}' > .clang-tidy
// RUN: %{compile} -fno-aapcs-bitfield-width
// RUN: cat findings.txt bits.s | %match --check-prefix=NARROW
// NARROW: warning: {{.*}}'only'{{.*}} byte store {{.*}} with Clang [
// NARROW-LABEL: set_only:
// NARROW: strb
// NARROW-LABEL: set_first:
// NARROW-NOT: strb

// RUN: %{compile} -fno-aapcs-bitfield-width -ffine-grained-bitfield-accesses
// RUN: cat findings.txt bits.s | %match --check-prefix=FINE
// FINE: warning: {{.*}}'only'{{.*}} byte store
// FINE: warning: {{.*}}'first'{{.*}} byte store
// FINE-LABEL: set_first:
// FINE: strb

// RUN: echo 'CheckOptions: {embedded-align-bitfield-write.StrictMode: true}' \
// RUN:   > .clang-tidy
// RUN: %{compile} && FileCheck %s --check-prefix=STORE < findings.txt
// STORE-NOT: 'flags'{{.*}}load
// RUN: %{compile} -faapcs-bitfield-load
// RUN: cat findings.txt bits.s | FileCheck %s --check-prefix=LOAD
// LOAD: warning: {{.*}}'flags'{{.*}}load
// LOAD-LABEL: set_flags:
// LOAD: ldr {{r[0-9]}}, [

// The compiler is only a default.
// RUN: echo 'CheckOptions: {embedded-align.Compiler: gcc}' > .clang-tidy
// RUN: %{compile} -fno-aapcs-bitfield-width
// RUN: not grep 'with Clang' findings.txt

struct lone {
  unsigned only : 8;
};
struct mixed {
  unsigned first : 8, second : 3, rest : 21;
};
struct whole {
  unsigned flags : 32;
};

void set_only(void) { ((volatile struct lone *)0x40000000)->only = 1; }
void set_first(void) { ((volatile struct mixed *)0x40000004)->first = 1; }
void set_flags(void) { ((volatile struct whole *)0x40000008)->flags = 1; }
