// The plugin's findings obey the compiler's flags as its own warnings do.

// RUN: rm -rf %t && mkdir %t && cp %s %t/flags.c && cd %t
// RUN: echo '{}' > .clang-tidy

// RUN: %cc -c flags.c -o warned.o 2>&1 | %match -DLEVEL=warning
// RUN: %cc -c flags.c -Werror -Wno-error 2>&1 | %match -DLEVEL=warning
// RUN: not %cc -c flags.c -Werror -o failed.o 2>&1 | %match -DLEVEL=error
// RUN: not test -e failed.o
// RUN: %cc -c flags.c -w 2>&1 | count 0
// RUN: %cc -c flags.c -w -Werror 2>&1 | count 0

// Each way of driving a compile gives the finding once.
// RUN: %cc -c flags.c -save-temps 2>&1 | %match -DLEVEL=warning
// RUN: %cc -c flags.c -flto 2>&1 | %match -DLEVEL=warning
// RUN: %cc -fsyntax-only -x c - < flags.c 2>&1 | %match -DLEVEL=warning
// RUN: %cc -E flags.c -o flags.i 2>&1 | count 0

// Loading the plugin does not change the code.
// RUN: clang --target=thumbv6m-none-eabi -c flags.c -o plain.o
// RUN: cmp plain.o warned.o

// RUN: not %cc -c flags.c -fplugin-arg-embedded-align-strict 2>&1 \
// RUN:   | %match --check-prefix=ARGUMENT
// RUN: not %cc -c flags.c -Xclang -plugin-arg-embedded-align -Xclang strict \
// RUN:   2>&1 | %match --check-prefix=ARGUMENT
// ARGUMENT: error: the plugin takes no arguments

// RUN: not %cc -c flags.c -Dvoid=missing 2>&1 | %match --check-prefix=BROKEN
// BROKEN: error: unknown type name 'missing'

struct __attribute__((packed)) regs {
  char mode;
  int baud;
};

void set(volatile struct regs *r) {
  // CHECK: :[[@LINE+2]]:6: [[LEVEL]]: {{.*}} [embedded-align-packed-volatile]
  // CHECK: note: {{.*}}packed
  r->baud = 1;
}
