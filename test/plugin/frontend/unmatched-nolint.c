// A block that is never closed would silence the rest of the file by mistake.

// RUN: rm -rf %t && mkdir %t && cp %s %t/open.c && cd %t
// RUN: echo '{}' > .clang-tidy
// RUN: not %cc -fsyntax-only open.c 2>&1 | %match

struct __attribute__((packed)) regs {
  char mode;
  int baud;
};

// CHECK: open.c:[[@LINE+1]]:4: error: unmatched
// NOLINTBEGIN(embedded-align-*)
// CHECK: open.c:[[@LINE+1]]:{{.*}} warning:
void set(volatile struct regs *r) { r->baud = 1; }
