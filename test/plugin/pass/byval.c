// What it costs to pass packed structs by value equals what real objects show,
// where the back end makes the copy.

// RUN: %{check-sizes} --target=sparc -fintegrated-as -O2 %s
// RUN: %{check-sizes} --target=msp430 -O2 %s

#ifndef ALIGNED
#pragma pack(1)
#endif
struct Pair {
  long First, Second;
};

void take(int, struct Pair, struct Pair);
void give(struct Pair *A, struct Pair *B) { take(0, *A, *B); }
