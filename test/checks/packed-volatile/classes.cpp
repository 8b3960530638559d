// RUN: %check %s --checks=embedded-align-packed-volatile -- --target=thumbv6m-none-eabi -O2

template <typename T> struct [[gnu::packed]] Register {
  // CHECK-NOTE: 'Register' is packed here
  volatile T Value;

  void set(T To) {
    Value = To; // CHECK-WARNING: 'Value' is split into 4 byte stores [packed-volatile]
  }
};
template struct Register<unsigned>;
template struct Register<unsigned char>;

template <typename T> void neverInstantiated(Register<T> &R) { R.Value = 0; }

struct Timer : Register<unsigned short> {};

unsigned read(Timer &T) {
  auto Get = [&] {
    return T.Value; // CHECK-WARNING: 'Value' is split into 2 byte loads [packed-volatile]
  };
  return Get();
}
