// A link to a loader works. A copy without the real library ends the run.
//
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s timer.c && echo '{}' > .clang-tidy
// RUN: ln -s %{module} link.so && cp %{module} copy.so
// RUN: clang-tidy -load=./link.so -checks='-*,embedded-align-*' timer.c -- | FileCheck %s
// RUN: not clang-tidy -load=./copy.so -checks='bugprone-*' timer.c -- 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COPY
//
// COPY: error: {{.*}}copy.so is built for LLVM [[#]], but cannot be loaded: {{.*}}embedded-align/Tidy.so
//
// When the path is wrong, the command that the manual gives has no check left.
//
// RUN: not clang-tidy -load=./lost.so -checks='-*,embedded-align-*' timer.c -- 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOST
//
// LOST: no checks enabled
//
// A compiler cache that hashes the loader sees the real library change.
//
// RUN: sha256sum < %{build}/lib/embedded-align/Plugin.so | cut -d ' ' -f 1 > digest
// RUN: grep -qFf digest %{plugin}

struct __attribute__((packed)) timer {
  unsigned reload;
};

// CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [embedded-align-packed-volatile]
void stop(volatile struct timer *timer) { timer->reload = 0; }
