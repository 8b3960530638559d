#include <stddef.h>
#include <stdint.h>

// register-layout: the data sheet has `address` at offset 2.
struct radio_regs {
  volatile uint16_t channel;
  volatile uint32_t address;
  volatile uint32_t dma_source;
};
#define RADIO ((struct radio_regs *)0x40001000)
#define RADIO_KEY ((volatile uint32_t *)0x40001100)

static uint8_t packet[32];

// hardware-buffer: the mask can move the transfer off the packet.
void radio_send(void) { RADIO->dma_source = (uintptr_t)packet & ~3U; }

// mmio-copy: the copy picks its own widths.
void radio_set_key(const uint8_t *key, size_t size) {
  __builtin_memcpy((void *)RADIO_KEY, key, size);
}
