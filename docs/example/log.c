#include <stdint.h>

struct __attribute__((packed)) entry {
  uint8_t kind;
  uint32_t time;
  uint32_t repeats;
};

void read_clock(uint32_t *now);

// packed-member-address: read_clock stores a whole word.
void log_stamp(struct entry *entry) { read_clock(&entry->time); }

// atomic: nothing says that the counter is aligned.
void log_repeat(struct entry *entry) {
  __sync_fetch_and_add(&entry->repeats, 1);
}
