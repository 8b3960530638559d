// Every host finds code wherever C++ lets it stand.

// RUN: %check %s -- --target=thumbv6m-none-eabi -std=c++20

struct __attribute__((packed)) Regs {
  char Mode;
  int Baud;
};
extern volatile Regs *R;

int Global = R->Baud; // CHECK-WARNING: [packed-volatile]

auto GlobalLambda = [] { R->Baud = 1; }; // CHECK-WARNING: [packed-volatile]

extern "C" {
void linkage() { R->Baud = 1; } // CHECK-WARNING: [packed-volatile]
}

namespace outer::inner {
struct Driver {
  Driver() : Saved(R->Baud) {}   // CHECK-WARNING: [packed-volatile]
  void inside() { R->Baud = 1; } // CHECK-WARNING: [packed-volatile]
  void outside();
  friend void pal(Driver) { R->Baud = 1; } // CHECK-WARNING: [packed-volatile]
  static int Shared;
  int Saved;
};
void Driver::outside() { R->Baud = 1; } // CHECK-WARNING: [packed-volatile]
int Driver::Shared = R->Baud;           // CHECK-WARNING: [packed-volatile]
} // namespace outer::inner

struct Implicit {
  int Saved = R->Baud; // CHECK-WARNING: [packed-volatile]
};

void local() {
  struct Local {
    void set() { R->Baud = 1; } // CHECK-WARNING: [packed-volatile]
  };
  [] {
    [] { R->Baud = 1; }(); // CHECK-WARNING: [packed-volatile]
  }();
  [](auto *P) { P->Baud = 1; }(R); // CHECK-WARNING: [packed-volatile]
  Implicit Made;
}

template <typename T> void function(T *P) {
  [P] { P->Baud = 1; }(); // CHECK-WARNING: [packed-volatile]
}

template <typename T> int Variable = T(R)->Baud;
// CHECK-WARNING: [packed-volatile]

template <typename T> struct Class {
  void used(T *P) { P->Baud = 1; } // CHECK-WARNING: [packed-volatile]
  void unused(T *P) { P->Baud = 1; }
  template <typename U> void member(U *P);
};
template <typename T> template <typename U> void Class<T>::member(U *P) {
  P->Baud = 1; // CHECK-WARNING: [packed-volatile]
}

template <typename T> struct Class<T *> {
  void set(T *P) { P->Baud = 1; } // CHECK-WARNING: [packed-volatile]
};

template <typename T> struct Explicit {
  void set(T *P) { P->Baud = 1; } // CHECK-WARNING: [packed-volatile]
};
template struct Explicit<volatile Regs>;

int instantiate() {
  function(R);
  Class<volatile Regs>().used(R);
  Class<int>().member(R);
  Class<volatile Regs *>().set(R);
  return Variable<volatile Regs *>;
}
