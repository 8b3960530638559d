// Findings come in source order, whatever the order in which code is checked.

// RUN: rm -rf %t && mkdir %t && cp %s %t/order.cpp && cd %t
// RUN: echo '{}' > .clang-tidy
// RUN: %cc -fsyntax-only order.cpp 2>&1 | %match

struct __attribute__((packed)) Regs {
  char Mode;
  int Baud;
};

template <typename T> void late(volatile T *R);

void set(volatile Regs *R) {
  // CHECK: order.cpp:[[@LINE+1]]:{{.*}} warning:
  [R] { R->Baud = 1; }();
  // CHECK: order.cpp:[[@LINE+1]]:{{.*}} warning:
  R->Baud = 2;
  late(R);
}

// CHECK: order.cpp:[[@LINE+1]]:{{.*}} warning:
template <typename T> void late(volatile T *R) { R->Baud = 3; }
