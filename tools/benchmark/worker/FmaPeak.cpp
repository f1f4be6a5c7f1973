//===- FmaPeak.cpp - The most f32 arithmetic that one core can do ---------===//

#include "Contender.h"

using namespace rota::bench;

using Float4 = float __attribute__((vector_size(16)));
using Float8 = float __attribute__((vector_size(32)));
using Float16 = float __attribute__((vector_size(64)));

static constexpr int64_t kSteps = 100'000;

/// Independent chains of FMAs: at least the units times their latency, and few
/// enough to stay in registers.
#ifdef __aarch64__
static constexpr int kChains = 24;
#else
static constexpr int kChains = 12;
#endif

template <typename Vector>
[[gnu::always_inline]] static inline void runChains() {
  // Going through a volatile keeps the compiler from folding or merging chains.
  volatile float opaque = 1e-3F;
  Vector factor = Vector{} + opaque;
  Vector sums[kChains];
  for (Vector &sum : sums)
    sum = Vector{} + opaque;

  for (int64_t step = 0; step < kSteps; ++step) {
#pragma GCC unroll 24
    for (Vector &sum : sums)
      sum = factor * sum + factor;
  }

  for (Vector &sum : sums)
    for (unsigned lane = 0; lane < sizeof(Vector) / sizeof(float); ++lane)
      opaque = sum[lane];
}

template <typename Vector>
static Contender describe(void (*run)()) {
  int64_t lanes = sizeof(Vector) / sizeof(float);
  return {std::to_string(2 * lanes * kChains * kSteps), run};
}

#ifdef __x86_64__
[[gnu::target("avx512f")]] static void runAvx512() { runChains<Float16>(); }
[[gnu::target("avx2,fma")]] static void runAvx2() { runChains<Float8>(); }
#endif
static void runBaseline() { runChains<Float4>(); }

Contender rota::bench::prepareFmaPeak() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f"))
    return describe<Float16>(runAvx512);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return describe<Float8>(runAvx2);
#endif
  return describe<Float4>(runBaseline);
}
