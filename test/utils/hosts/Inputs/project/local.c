struct __attribute__((packed)) timer {
  int count;
};

void reset(volatile struct timer *t) { t->count = 0; }
