// Runs frame_timestamp on a bare Cortex-M0, and exits through semihosting: with
// 0 for the right value, 2 for a wrong one, and 3 from the HardFault handler.

#include <stdint.h>

uint32_t frame_timestamp(void);

// Defined by the linker script.
extern char StackTop[], DataLoad[], DataStart[], DataEnd[];

static void leave(uint32_t Status) {
  enum { ExitExtended = 0x20, ApplicationExit = 0x20026 };
  const uint32_t Block[] = {ApplicationExit, Status};
  __asm__ volatile("movs r0, %0; mov r1, %1; bkpt 0xab"
                   :
                   : "I"(ExitExtended), "r"(Block)
                   : "r0", "r1", "memory");
}

static void hardFault(void) { leave(3); }

static void reset(void) {
  const char *From = DataLoad;
  for (volatile char *To = DataStart; To != DataEnd;)
    *To++ = *From++;
  leave(frame_timestamp() == 1000 ? 0 : 2);
}

__attribute__((used, section(".vectors"))) static const void *const Vectors[] = {
    StackTop, reset, 0, hardFault};
