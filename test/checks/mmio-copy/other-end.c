// The less aligned end of a copy decides its widths.
// RUN: %check %s --prefix=CHECK,STRICT -- --target=thumbv6m-none-eabi
// RUN: %check %s -- --target=thumbv7em-none-eabi

typedef union {
  struct { unsigned on : 1, rest : 31; } bit;
  unsigned word;
} control_t;
#define CONTROL (*(volatile control_t *)0x40020100)

typedef struct { unsigned a, b, c, d; } key_t;
#define KEY (*(volatile key_t *)0x40020200)

struct __attribute__((packed)) message {
  char kind;
  control_t control;
  key_t key;
};

void apply(struct message *received, control_t *saved) {
  KEY = received->key; // CHECK-WARNING: a struct copy writes {{.*}} may have any width [mmio-copy]
  CONTROL = *saved;
  *saved = CONTROL;
  CONTROL = received->control; // STRICT-WARNING: a union copy writes {{.*}} may have any width [mmio-copy]
  received->control = CONTROL; // STRICT-WARNING: a union copy reads {{.*}} may have any width [mmio-copy]
}
