struct __attribute__((packed)) vendor {
  unsigned word;
};

#define VENDOR_START(block) ((block)->word = 1)
