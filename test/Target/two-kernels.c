// Objects that were compiled apart, each with its own support code, link into
// one program.
//
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/statuses.mlir -s none --function matmul --emit=obj -o %t/matmul.o
// RUN: rota compile %S/Inputs/statuses.mlir -s none --function doubled --emit=obj -o %t/doubled.o
// RUN: %{cc} %s %t/matmul.o %t/doubled.o -o %t/test && %t/test

#include "Inputs/expect.h"
#include "doubled.h"
#include "matmul.h"

int main(void) {
  const float x = 3;
  float square = 0;
  EXPECT(rota_matmul(&x, &x, &square, 1, 1, 1, 1) == ROTA_SUCCESS);
  const int32_t n = 4;
  int32_t twice = 0;
  EXPECT(rota_doubled(&n, 0, &twice, 1) == ROTA_SUCCESS);
  EXPECT(square == 9 && twice == 8);
}
