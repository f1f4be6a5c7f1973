//===- Kernels.cpp - Calls kernels that CMake has compiled ----------------===//

#include "add.h"
#include "rota/Runtime/Half.h"
#include "scale.h"

#include <array>
#include <iostream>

int main() {
  std::array<float, 5> x = {1, 2, 3, 4, 5}, y = {};
  float sum = 0;
  if (rota_scale(x.data(), y.data(), x.size()) != ROTA_SUCCESS ||
      rota_add(y.front(), y.back(), &sum) != ROTA_SUCCESS)
    return 1;
  std::cout << "sum " << rota::decodeF16(rota::encodeF16(sum)) << '\n';
}
