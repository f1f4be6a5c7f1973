// A failure is a status. It prints nothing, leaks nothing, and leaves the
// kernel ready for the next call.
//
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/statuses.mlir -s none --emit=obj -o %t/statuses.o
// RUN: %{cc} %s %t/statuses.o -Wl,--wrap=malloc,--wrap=free -o %t/test
// RUN: %t/test 2>&1 | count 0

#include "statuses.h"
#include "Inputs/expect.h"

static int allocations = 0, liveBlocks = 0;
/// The number of the allocation that is to fail, or 0.
static int failingAllocation = 0;

// NOLINTBEGIN(readability-identifier-naming): the linker's names.
void *__real_malloc(size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size) {
  if (++allocations == failingAllocation)
    return NULL;
  ++liveBlocks;
  return __real_malloc(size);
}

void __wrap_free(void *block) {
  --liveBlocks;
  __real_free(block);
}
// NOLINTEND(readability-identifier-naming)

static void testBadSizes(void) {
  const float a[] = {1, 2}, b[] = {3, 4};
  const int64_t huge = 1LL << 40;
  float result = -1;
  int64_t shape[2] = {0, 0};
  EXPECT(rota_matmul(a, b, &result, 1, 2, 1, 1) == ROTA_BAD_SIZES);
  EXPECT(rota_matmul(a, b, &result, -1, 2, 2, 1) == ROTA_BAD_SIZES);
  EXPECT(rota_matmul(a, b, &result, huge, 1, 1, huge) == ROTA_BAD_SIZES);
  EXPECT(result == -1);
  EXPECT(rota_matmul_shapes(shape, 5, 2, 3, 7) == ROTA_BAD_SIZES);
  EXPECT(rota_matmul_shapes(shape, 5, 2, 2, 7) == ROTA_SUCCESS);
  EXPECT(shape[0] == 5 && shape[1] == 7);
}

static void testResultNeedsNoAllocation(void) {
  const float a[] = {1, 2}, b[] = {3, 4};
  float result = -1;
  allocations = 0;
  EXPECT(rota_matmul(a, b, &result, 1, 2, 2, 1) == ROTA_SUCCESS);
  EXPECT(result == 11 && allocations == 0);
}

static void testAssertion(void) {
  const int32_t a[] = {0, 21};
  int32_t result = 0;
  EXPECT(rota_doubled(a, 0, &result, 2) == ROTA_ASSERTION_FAILED);
  EXPECT(liveBlocks == 0);
  EXPECT(rota_doubled(a, 1, &result, 2) == ROTA_SUCCESS);
  EXPECT(result == 42 && liveBlocks == 0);
}

/// The two temporaries share one allocation.
static void testEachAllocationFailing(void) {
  const int32_t a[] = {0, 21};
  int32_t result = 0;
  for (failingAllocation = 1; failingAllocation <= 2; ++failingAllocation) {
    allocations = 0;
    EXPECT(rota_doubled(a, 1, &result, 2) ==
           (failingAllocation == 1 ? ROTA_OUT_OF_MEMORY : ROTA_SUCCESS));
    EXPECT(liveBlocks == 0);
  }
}

int main(void) {
  testBadSizes();
  testResultNeedsNoAllocation();
  testAssertion();
  testEachAllocationFailing();
}
