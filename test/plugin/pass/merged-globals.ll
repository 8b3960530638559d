; GlobalMerge puts @packed after a word, where it is aligned, only because of a
; function that has no split access of its own. Annotating leaves that function
; uncompiled, and must still see its effect.

; RUN: %{opt} -passes=embedded-align-annotate -S %s | FileCheck %s
; RUN: llc %s -o - | FileCheck %s --check-prefix=ASM

target triple = "thumbv6m-none-eabi"

@counter = internal global i32 0, align 4
@packed = internal global i32 0, align 1

define void @both(i32 %v) minsize optsize {
  store volatile i32 %v, ptr @counter, align 4
  store volatile i8 0, ptr @packed, align 1
  ret void
}

; CHECK: store volatile i32 %v, ptr @packed, align 1{{$}}
; ASM-LABEL: healed:
; ASM:       str r0,
define void @healed(i32 %v) minsize optsize "target-features"="+strict-align" {
  store volatile i32 %v, ptr @packed, align 1
  ret void
}
