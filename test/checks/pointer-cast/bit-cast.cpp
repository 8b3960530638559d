// RUN: %check %s -- --target=x86_64-linux-gnu -std=c++20
#include <bit>

alignas(4) char Frame[16];

int aligned() { return *std::bit_cast<int *>(Frame + 4); }
int offset() {
  return *std::bit_cast<int *>(Frame + 2); // CHECK-WARNING: conversion to 'int *' needs 4-byte alignment, but the address is 2 bytes past [pointer-cast]
}
int unknown(char *Bytes) {
  return *std::bit_cast<int *>(Bytes); // CHECK-WARNING: not known to be aligned [pointer-cast]
}
float number(int Bits) { return std::bit_cast<float>(Bits); }
