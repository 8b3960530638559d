; The same access is lowered differently according to what surrounds it. The
; assembly is checked beside the report.

; RUN: %{opt} %{print} %s 2>&1 | FileCheck %s --implicit-check-not=width= \
; RUN:   --implicit-check-not='function merged'
; RUN: llc %s -o - | FileCheck %s --check-prefix=ASM

target triple = "thumbv7m-none-eabi"

@word = global i32 0, align 4

; ASM-LABEL: lax:
; ASM:       str r1, [r0]
define void @lax(ptr %p, i32 %v) {
  store volatile i32 %v, ptr %p, align 1
  ret void
}

; CHECK:      function strict:
; CHECK-NEXT:   volatile store width=4 align=2 stores=2,2
; ASM-LABEL: strict:
; ASM-COUNT-2: strh
define void @strict(ptr %p, i32 %v) #0 {
  store volatile i32 %v, ptr %p, align 2
  ret void
}

; Instruction selection sees the alignment of the global.
; ASM-LABEL: known_late:
; ASM:       str r0, [r1]
define void @known_late(i32 %v) #0 {
  store volatile i32 %v, ptr @word, align 1
  ret void
}

; Only the bytes that are used get loaded.
; CHECK:      function narrowed:
; CHECK-NEXT:   load width=4 align=1 loads=1,1{{$}}
; ASM-LABEL: narrowed:
; ASM-COUNT-2: ldrb
; ASM-NOT:   ldrb
define i32 @narrowed(ptr %p) #0 {
  %v = load i32, ptr %p, align 1
  %low = and i32 %v, 65535
  ret i32 %low
}

; Two words are selected, and later paired into one instruction.
; ASM-LABEL: paired:
; ASM:       strd
define void @paired(ptr %p, i64 %v) #0 {
  store i64 %v, ptr %p, align 4
  ret void
}

; Padding is cleared by the store that sets its neighbour.
; ASM-LABEL: merged:
; ASM-NOT:   {{strb|strh}}
; ASM:       bl use
declare void @use(ptr)
define void @merged() #0 {
  %s = alloca i32, align 4
  store i8 2, ptr %s, align 4
  %padding = getelementptr inbounds i8, ptr %s, i32 1
  call void @llvm.memset.p0.i32(ptr align 1 %padding, i8 0, i32 3, i1 false)
  call void @use(ptr %s)
  ret void
}

; A copy that never runs is not emitted.
; ASM-LABEL: dead:
; ASM-NOT:   memcpy
define void @dead(ptr %p, ptr %q) #0 {
  br i1 false, label %copy, label %done
copy:
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %q, i32 64, i1 false)
  br label %done
done:
  ret void
}

; Each of two accesses to one address keeps its own pieces.
; CHECK:      function twice:
; CHECK-NEXT:   volatile load width=4 align=2 loads=2,2
; CHECK-NEXT:   volatile load width=4 align=1 loads=1,1,1,1
; ASM-LABEL: twice:
; ASM-COUNT-2: ldrh
; ASM-COUNT-4: ldrb
define i32 @twice(ptr %p) #0 {
  %a = load volatile i32, ptr %p, align 2
  %b = load volatile i32, ptr %p, align 1
  %sum = add i32 %a, %b
  ret i32 %sum
}

; Nothing is split, but vldr cannot be used, and that has a cost.
; CHECK: function float: size=8 aligned-size=6 delta=2 extra-accesses=0
; ASM-LABEL: float:
; ASM:       ldr r0, [r0, #4]
; ASM-NEXT:  vmov s0, r0
define arm_aapcs_vfpcc float @float(ptr %p) #1 {
  %second = getelementptr inbounds i8, ptr %p, i32 4
  %v = load float, ptr %second, align 1
  ret float %v
}

attributes #0 = { nounwind "target-features"="+strict-align" }
attributes #1 = { nounwind "target-cpu"="cortex-m4" }
