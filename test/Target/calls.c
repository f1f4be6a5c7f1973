// How arguments and results pass, through a library, an object and C++.
//
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/calls.mlir -s none -o %t/calls.so
// RUN: %{cc} %s %t/calls.so -o %t/shared && %t/shared
// RUN: FileCheck %s --input-file %t/calls.h
// RUN: clang -x c++ -Wall -Wextra -Werror -fsyntax-only %t/calls.h
// RUN: rota compile %S/Inputs/calls.mlir -s none --emit=obj -o %t/calls.o
// RUN: %{cc} %s %t/calls.o -lm -o %t/linked && %t/linked
// RUN: %{cc} %s %t/calls.o -lm -static -o %t/static && %t/static

#include "calls.h"
#include "Inputs/expect.h"

#include <string.h>

// CHECK: int rota_scale(const float *a, const float *b, float *result0, int64_t a_dim0);
static void testTensorArgumentsAreNotWritten(void) {
  // These lie in memory that cannot be written.
  static const float a[] = {1, 2, 3, 4}, b[] = {10, 100};
  float result[4];
  EXPECT(rota_scale(a, b, result, 2) == ROTA_SUCCESS);
  EXPECT(result[0] == 10 && result[1] == 200);
  EXPECT(result[2] == 30 && result[3] == 400);
  EXPECT(rota_scale(NULL, b, NULL, 0) == ROTA_SUCCESS);
}

// CHECK:      int rota_order(
// CHECK-NEXT:   const int16_t *head,
// CHECK-NEXT:   int16_t x,
// CHECK-NEXT:   double *total,
// CHECK-NEXT:   double y,
// CHECK-NEXT:   int16_t *result0,
// CHECK-NEXT:   int16_t *result1,
// CHECK-NEXT:   double *result2,
// CHECK-NEXT:   int64_t head_dim0,
// CHECK-NEXT:   int64_t total_dim0,
// CHECK-NEXT:   int64_t total_dim1);
static void testOrder(void) {
  int64_t size = 0;
  EXPECT(rota_order_shapes(-5, 0.5, &size, 1, 2, 3) == ROTA_SUCCESS);
  EXPECT(size == 4);

  const int16_t head[] = {7}, expected[] = {7, -5, -5, -5, 99};
  int16_t first = 0, joined[] = {0, 0, 0, 0, 99};
  double total[2][3] = {{1, 2, 3}, {4, 5, 6}}, old = 0;
  EXPECT(rota_order(head, -5, *total, 0.5, &first, joined, &old, 1, 2, 3) ==
         ROTA_SUCCESS);
  EXPECT(first == 7 && old == 4 && total[1][0] == 0.5 && total[0][2] == 3);
  EXPECT(memcmp(joined, expected, sizeof expected) == 0);
}

// CHECK: int rota_flags(const bool *a, bool flip, bool *result0, bool *result1);
static void testBooleansTakeOneByte(void) {
  bool flags[19], last = false;
  unsigned char flipped[20];
  for (int i = 0; i < 19; ++i)
    flags[i] = i % 3 == 1;
  memset(flipped, 0xff, sizeof flipped);
  EXPECT(rota_flags(flags, true, (bool *)flipped, &last) == ROTA_SUCCESS);
  for (int i = 0; i < 19; ++i)
    EXPECT(flipped[i] == !flags[i]);
  EXPECT(last && flipped[19] == 0xff);
}

static void testHalvesPassAsBits(void) {
  const uint16_t oneAndAHalfF16 = 0x3e00, twoBF16 = 0x4000;
  uint8_t byte = 200, copy = 0;
  float sum = 0;
  EXPECT(rota_halves(oneAndAHalfF16, twoBF16, &byte, &sum, &copy) ==
         ROTA_SUCCESS);
  EXPECT(sum == 3.5F && copy == 200);
}

static void testReturnedArgumentAndRepeatedResult(void) {
  const int32_t a[] = {1, 2, 3}, expected[] = {1, 2, 3, 2, 4, 6, 2, 4, 6};
  int32_t results[9] = {0};
  EXPECT(rota_copies(a, results, results + 3, results + 6) == ROTA_SUCCESS);
  EXPECT(memcmp(results, expected, sizeof expected) == 0);
}

static void testUnalignedBuffers(void) {
  _Alignas(64) float a[32], b[32], sum[32];
  for (int offset = 0; offset < 16; ++offset) {
    for (int i = 0; i < 32; ++i) {
      a[i] = (float)i;
      b[i] = 100;
    }
    EXPECT(rota_vectors(a + offset, b + offset, sum + offset) == ROTA_SUCCESS);
    for (int i = offset; i < offset + 16; ++i)
      EXPECT(sum[i] == (float)i + 100 && b[i] == (float)i);
  }
}

// CHECK:      int rota_layer_0_add_1(
// CHECK-NEXT:   int32_t int_1,
// CHECK-NEXT:   int32_t x_y,
// CHECK-NEXT:   int32_t arg2,
// CHECK-NEXT:   int32_t result0_1,
// CHECK-NEXT:   int32_t *result0);
// CHECK:      int rota_nothing(void);
static void testNames(void) {
  int32_t result = 0;
  EXPECT(rota_layer_0_add_1(9, 2, 10, 3, &result) == ROTA_SUCCESS);
  EXPECT(result == 37);
  double power = 0;
  EXPECT(rota_exp(0, &power) == ROTA_SUCCESS && power == -1);
  EXPECT(rota_nothing() == ROTA_SUCCESS);
}

int main(void) {
  testTensorArgumentsAreNotWritten();
  testOrder();
  testBooleansTakeOneByte();
  testHalvesPassAsBits();
  testReturnedArgumentAndRepeatedResult();
  testUnalignedBuffers();
  testNames();
}
