// RUN: %check %s --option 'embedded-align-hardware-buffer.Functions=dma_start:2:4; usb_send:1:64' \
// RUN:   -- --target=thumbv7em-none-eabi -mcpu=cortex-m7 -ffreestanding
#include <stddef.h>
#include <stdint.h>

struct scb { volatile uint32_t CPUID, ICSR, VTOR; };
#define SCB ((struct scb *)0xE000ED00)
typedef void (*handler)(void);

handler small[48] __attribute__((aligned(256)));
handler large[80];
// CHECK-FIXES: handler large[80] __attribute__((aligned(512)));
handler placed[80] __attribute__((section(".vectors")));
extern uint32_t __vectors_start[];

static void relocate(uint32_t address) { SCB->VTOR = address; }
void vectors(uint32_t unknown) {
  SCB->VTOR = (uintptr_t)small;
  SCB->VTOR = (uintptr_t)placed;
  SCB->VTOR = (uintptr_t)__vectors_start;
  SCB->VTOR = unknown;
  SCB->VTOR = 0x08004000;
  SCB->VTOR = 0x08004040; // CHECK-WARNING: vector table needs 128-byte alignment, but the address is 64 bytes past [hardware-buffer]
  relocate((uintptr_t)large); // CHECK-WARNING: vector table 'large' needs 512-byte alignment, but the address is only known to be a multiple of 4 [hardware-buffer]
}

void SCB_InvalidateDCache_by_Addr(void *, int32_t);
void SCB_CleanDCache_by_Addr(void *, int32_t);
uint8_t loose[64], whole[64] __attribute__((aligned(32)));
uint8_t ragged[40] __attribute__((aligned(32))); // CHECK-NOTE: make 'ragged' 64 bytes long
struct link { int state; uint8_t rx[64]; };
struct padded { int state; uint8_t rx[40] __attribute__((aligned(32))); };
void cache(struct link *l, struct padded *p, uint8_t *unknown) {
  SCB_InvalidateDCache_by_Addr(whole, 10);
  SCB_InvalidateDCache_by_Addr(p->rx, 40);
  SCB_InvalidateDCache_by_Addr(unknown, 64);
  SCB_CleanDCache_by_Addr(loose, 64);
  SCB_InvalidateDCache_by_Addr(loose, 64); // CHECK-WARNING: buffer 'loose' must start on a 32-byte cache line [hardware-buffer]
  SCB_InvalidateDCache_by_Addr(ragged, 40); // CHECK-WARNING: buffer 'ragged' must fill whole 32-byte cache lines, but has 40 bytes [hardware-buffer]
  SCB_InvalidateDCache_by_Addr(l->rx, 64); // CHECK-WARNING: buffer 'rx' must start [hardware-buffer]
}

#define DMA_ADDRESS (*(volatile uint32_t *)0x40020008)
uint8_t samples[32], roomy[35];
uint32_t words[8];
static volatile uint32_t in_ram;
static void point_at(const void *p) { DMA_ADDRESS = (uintptr_t)p & ~3u; }
void masked(void) {
  point_at(words);
  point_at(samples); // CHECK-WARNING: address of buffer 'samples' is rounded down to a multiple of 4 [hardware-buffer]
  DMA_ADDRESS = ((uintptr_t)roomy + 3) & ~3u;
  DMA_ADDRESS = (uintptr_t)roomy & 0xFFFF0000;
  DMA_ADDRESS = (uintptr_t)roomy;
  in_ram = (uintptr_t)roomy & ~3u;
}

void dma_start(int channel, const void *);
void usb_send(const void *);
void listed(void) {
  dma_start(1, words);
  dma_start(1, (uint8_t *)words + 2); // CHECK-WARNING: needs 4-byte alignment for 'dma_start', but the address is 2 bytes past [hardware-buffer]
  usb_send(whole); // CHECK-WARNING: buffer 'whole' needs 64-byte alignment for 'usb_send' [hardware-buffer]
}

// Dropping the low bits does not align what they belong to.
uint32_t descriptors[128];
void dropped_bits(void) {
  SCB->VTOR = (uintptr_t)small & 0xFFFFFF80;
  SCB->VTOR = (uintptr_t)words & 0xFFFFFF80; // CHECK-WARNING: 'words' needs 128-byte alignment, but the address is only known to be a multiple of 4 [hardware-buffer]
  DMA_ADDRESS = (uintptr_t)descriptors >> 2;
  DMA_ADDRESS = (uintptr_t)descriptors >> 8;
  DMA_ADDRESS = (uintptr_t)descriptors >> 9; // CHECK-WARNING: rounded down to a multiple of 512 [hardware-buffer]
}
