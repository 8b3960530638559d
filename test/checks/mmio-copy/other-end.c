// On a strict core, the less aligned end of a copy decides its widths.
// RUN: %check %s -- --target=thumbv6m-none-eabi

typedef union {
  struct { unsigned on : 1, rest : 31; } bit;
  unsigned word;
} control_t;
#define CONTROL (*(volatile control_t *)0x40020100)

struct __attribute__((packed)) message {
  char kind;
  control_t control;
};

void apply(struct message *received, control_t *saved) {
  CONTROL = *saved;
  *saved = CONTROL;
  CONTROL = received->control; // CHECK-WARNING: a union copy writes {{.*}} may have any width [mmio-copy]
  received->control = CONTROL; // CHECK-WARNING: a union copy reads {{.*}} may have any width [mmio-copy]
}
