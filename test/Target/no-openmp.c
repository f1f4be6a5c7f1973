// On a machine with no OpenMP runtime, a parallel loop runs on the caller.
//
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/threads.mlir -s none --emit=obj -o %t/kernel.o
// RUN: %{cc} %s %t/kernel.o -Wl,--wrap=dlopen -o %t/test
// RUN: env OMP_NUM_THREADS=3 %t/test

#include "Inputs/expect.h"
#include "kernel.h"

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name.
void *__wrap_dlopen(const char *name, int flags) {
  (void)name, (void)flags;
  return NULL;
}

int main(void) {
  int64_t count = 0;
  EXPECT(rota_thread_count(&count) == ROTA_SUCCESS && count == 1);
  const int32_t a[] = {1, 2, 3, 4, 5, 6};
  int32_t sums[3] = {0};
  EXPECT(rota_row_sums(a, sums, 3, 2) == ROTA_SUCCESS);
  EXPECT(sums[0] == 3 && sums[1] == 7 && sums[2] == 11);
}
