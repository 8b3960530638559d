// In another version of LLVM, each library ends the run and says why.
//
// REQUIRES: other-llvm
// DEFINE: %{refused} = FileCheck %s -D#OURS=%{llvm-version}
// RUN: not %{other}/clang-tidy -load=%{module} -checks='bugprone-*' %s -- 2>&1 \
// RUN:   | %{refused}
// RUN: not %{other}/clang -fplugin=%{plugin} -fsyntax-only %s 2>&1 | %{refused}
// RUN: not %{other}/clang -fpass-plugin=%{pass} -c %s -o %t.o 2>&1 | %{refused}
// RUN: not %{other}/opt -load-pass-plugin=%{pass} -disable-output < /dev/null 2>&1 \
// RUN:   | %{refused}
//
// CHECK: error: {{.*}}/libEmbeddedAlign{{[A-Za-z]+}}.so is built for LLVM [[#OURS]], but this program is of LLVM [[#]];

int clean;
