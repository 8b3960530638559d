// RUN: %check %s -- --target=x86_64-linux-gnu -std=c++20
#include <atomic>

#pragma pack(push, 1)
struct Shared {
  char Flag;
  std::atomic<int> Count;
  int Plain;
};
#pragma pack(pop)

int faults(Shared &S) {
  S.Count.fetch_add(1); // CHECK-WARNING: atomic operation on 'std::atomic<int>' [atomic]
  ++S.Count; // CHECK-WARNING: atomic operation [atomic]
  return std::atomic_ref<int>(S.Plain).load(); // CHECK-WARNING: atomic operation on 'int' [atomic]
}

int correct(std::atomic<int> &Count, int &Plain) {
  return Count++ + std::atomic_ref<int>(Plain).load();
}
