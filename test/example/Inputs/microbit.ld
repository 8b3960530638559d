MEMORY {
  flash : ORIGIN = 0, LENGTH = 256K
  ram : ORIGIN = 0x20000000, LENGTH = 16K
}
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text* .rodata*) } > flash
  .data : { DataStart = .; *(.data*) DataEnd = .; } > ram AT > flash
  DataLoad = LOADADDR(.data);
  StackTop = ORIGIN(ram) + LENGTH(ram);
  /DISCARD/ : { *(.ARM.exidx*) }
}
