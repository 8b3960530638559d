; Features that are turned off still count if the CPU or an earlier feature
; had turned them on.

; RUN: %{opt} %{print} %s 2>&1 | FileCheck %s
; RUN: llc %s -o - | FileCheck %s --check-prefix=ASM

target triple = "thumbv7em-none-eabi"

; CHECK:       function by_cpu:
; CHECK-NEXT:    loads=4,4
; ASM-LABEL:   by_cpu:
; ASM-COUNT-2: ldr
define arm_aapcs_vfpcc double @by_cpu(ptr %p) "target-cpu"="cortex-m7"
    "target-features"="-neon,-fpregs,-sha2" {
  %v = load double, ptr %p, align 2
  ret double %v
}

; CHECK-NOT: function by_feature
; ASM-LABEL: by_feature:
; ASM:       ldr r0, [r0]
define i32 @by_feature(ptr %p) "target-cpu"="cortex-m4"
    "target-features"="+strict-align,-neon,-strict-align" {
  %v = load i32, ptr %p, align 1
  ret i32 %v
}
