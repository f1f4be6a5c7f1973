//===- Random.h - Seeded random tensors -------------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_RANDOM_H
#define ROTA_RUNTIME_RANDOM_H

#include "rota/Runtime/Tensor.h"

namespace rota {

/// Equally likely values from `low` to `high`.
struct Distribution {
  double low = -1, high = 1;
  /// If not zero, the values lie this far apart, and both ends are among them.
  double step = 0;
  /// Whether to leave zero out of such steps.
  bool skipsZero = false;
};

/// The `index`th number of the sequence that `seed` names. It is the same on
/// every machine.
uint64_t getRandomBits(uint64_t seed, uint64_t index);

void fillRandom(Tensor &tensor, const Distribution &distribution,
                uint64_t seed);

} // namespace rota

#endif // ROTA_RUNTIME_RANDOM_H
