; The metadata passes the verifier and survives bitcode. A second run corrects
; what the optimiser has made untrue.

; RUN: %{opt} -passes=embedded-align-annotate,verify %s | llvm-dis | FileCheck %s
; RUN: %{opt} -passes='default<O2>' %s -S | FileCheck %s

target triple = "riscv32"

define void @accesses(ptr %p, ptr %q, i32 %v) {
  ; CHECK: store volatile i32 %v, ptr %p, align 2, !embedded.align.split ![[HALVES:[0-9]+]]
  store volatile i32 %v, ptr %p, align 2
  ; CHECK: store volatile i32 %v, ptr %q, align 4{{$}}
  store volatile i32 %v, ptr %q, align 4, !embedded.align.split !{i32 2, i32 2}
  ; CHECK: store atomic i32 {{.*}} !embedded.align.call ![[CALL:[0-9]+]]
  store atomic i32 %v, ptr %p seq_cst, align 2
  ret void
}

; CHECK: ![[HALVES]] = !{i32 2, i32 2}
; CHECK: ![[CALL]] = !{!"__atomic_store"}
