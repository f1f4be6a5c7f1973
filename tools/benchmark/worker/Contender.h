//===- Contender.h - A computation that is ready to be timed ----*- C++ -*-===//

#ifndef ROTA_TOOLS_BENCHMARK_WORKER_CONTENDER_H
#define ROTA_TOOLS_BENCHMARK_WORKER_CONTENDER_H

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace rota::bench {

struct Contender {
  /// One line for the report: the library's version and the kernel it chose.
  std::string description;
  std::function<void()> call;
};

/// Row-major f32 operands of `c = a * b`.
struct Matmul {
  int64_t m, n, k;
  float *a, *b, *c;
};

/// Multiplies through `interface` of the shared library at `path`: one of
/// `openblas`, `onednn-sgemm`, `onednn-matmul`, or the name of a Rota kernel,
/// which ends in `_dynamic` if it takes the sizes.
/// Throws `std::runtime_error` on failure, as does the contender's call.
Contender prepareMatmul(const std::string &path, const std::string &interface,
                        const Matmul &matmul);

/// Calls the Rota kernel `name`, whose inputs have these dynamic `sizes`.
Contender prepareKernel(const std::string &path, const std::string &name,
                        std::vector<void *> buffers,
                        std::vector<int64_t> sizes);

/// Each thread copies an equal share of whole pages with `memcpy`.
Contender prepareCopy(const void *input, void *result, int64_t bytes,
                      int threads);

/// Keeps one core's FMA units full. The description is a call's flop count.
Contender prepareFmaPeak();

} // namespace rota::bench

#endif // ROTA_TOOLS_BENCHMARK_WORKER_CONTENDER_H
