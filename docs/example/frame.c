#include "board.h"

// Six bytes of header, then a timestamp of 1000.
_Alignas(4) uint8_t frame[12] = {0x7e, 0, 0, 0, 0, 4, 0xe8, 0x03};

// pointer-cast: the timestamp is not on a word boundary.
uint32_t frame_timestamp(void) {
  const uint8_t *payload = frame + 6;
  return *(const uint32_t *)payload;
}
