; What the pass cannot know or measure, it says so, with the reason.

; RUN: %{opt} %{print} %s 2>&1 | FileCheck %s --check-prefix=NONE
; NONE:      function f: not measured: the module has no target
; NONE-NEXT:   store width=4 align=1 unknown: the module has no target
; NONE:      total: functions=2 accesses=2 unmeasured=2

; RUN: %{opt} -mtriple=lanai -passes=embedded-align-annotate -S %s \
; RUN:   -pass-remarks-analysis=embedded-align 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OTHER
; OTHER: may be split; cannot tell, because accesses cannot be traced on lanai
; OTHER: 'f' is {{[0-9]+}} bytes
; OTHER: store i32 {{.*}} !embedded.align.unknown

; RUN: %{opt} -mtriple=thumbv6m-apple-macho -mattr=+strict-align %{print} %s \
; RUN:   2>&1 | FileCheck %s --check-prefix=MACHO
; MACHO:      function _f: not measured: only ELF objects record the size of a symbol
; MACHO-NEXT:   store width=4 align=1 stores=1,1,1,1

; RUN: %{opt} -mtriple=thumbv6m-none-eabi -mattr=+strict-align %{print} %s \
; RUN:   2>&1 | FileCheck %s --check-prefix=PRIVATE
; PRIVATE: function .Lhidden: not measured: the function has no symbol in the object file

; RUN: not %{opt} -passes=embedded-align-annotate -embedded-align-budget=100 \
; RUN:   -disable-output %s 2>&1 | FileCheck %s --check-prefix=BUDGET
; BUDGET: error: {{.*}} cannot hold 'f' to the embedded-align budget, because the module has no target

define void @f(ptr %p, i32 %v) {
  store i32 %v, ptr %p, align 1
  ret void
}

define private void @hidden(ptr %p, i32 %v) {
  store i32 %v, ptr %p, align 1
  ret void
}
