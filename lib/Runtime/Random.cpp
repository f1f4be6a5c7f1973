//===- Random.cpp - Seeded random tensors ---------------------------------===//

#include "rota/Runtime/Random.h"

using namespace rota;

/// The SplitMix64 generator of Steele, Lea and Flood. The standard library's
/// distributions would give other values with another implementation of it.
uint64_t rota::getRandomBits(uint64_t seed, uint64_t index) {
  uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

void rota::fillRandom(Tensor &tensor, const Distribution &distribution,
                      uint64_t seed) {
  auto [low, high, step, skipsZero] = distribution;
  bool hasGap = skipsZero && low <= 0 && high >= 0;
  double choices = step == 0 ? 0 : (high - low) / step + (hasGap ? 0 : 1);

  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    double unit = static_cast<double>(getRandomBits(seed, i) >> 11) * 0x1p-53;
    if (step == 0) {
      tensor.set(i, low + unit * (high - low));
      continue;
    }
    auto choice = static_cast<int64_t>(unit * choices);
    double value = low + step * static_cast<double>(choice);
    tensor.set(i, value + step * (hasGap && value >= 0));
  }
}
