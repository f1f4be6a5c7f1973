//===- Matmul.cpp - Each library's way to multiply matrices ---------------===//
//
// The peers are loaded when the worker runs, and called through their stable C
// interfaces, so that building Rota needs neither them nor their headers.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"
#include "Library.h"

#include <array>
#include <memory>
#include <vector>

using namespace rota::bench;

static Contender prepareRota(const Library &library, const std::string &name,
                             const Matmul &matmul) {
  auto [m, n, k, a, b, c] = matmul;
  if (name.ends_with("_dynamic"))
    return {name, library.bindChecked(name, a, b, c, m, k, k, n)};
  return {name, library.bindChecked(name, a, b, c)};
}

static Contender prepareOpenBlas(const Library &library, const Matmul &matmul) {
  constexpr int kRowMajor = 101, kNoTranspose = 111;
  int m = matmul.m, n = matmul.n, k = matmul.k;
  return {library.bind<const char *>("scipy_openblas_get_config")(),
          library.bind<void>("scipy_cblas_sgemm", kRowMajor, kNoTranspose,
                             kNoTranspose, m, n, k, 1.0F, matmul.a, k, matmul.b,
                             n, 0.0F, matmul.c, n)};
}

static std::string getOneDnnVersion(const Library &library) {
  const int *parts = library.bind<const int *>("dnnl_version")();
  return "oneDNN " + std::to_string(parts[0]) + "." + std::to_string(parts[1]) +
         "." + std::to_string(parts[2]);
}

static Contender prepareOneDnnSgemm(const Library &library,
                                    const Matmul &matmul) {
  auto [m, n, k, a, b, c] = matmul;
  return {getOneDnnVersion(library) + " dnnl_sgemm",
          library.bindChecked("dnnl_sgemm", 'N', 'N', m, n, k, 1.0F, a, k, b, n,
                              0.0F, c, n)};
}

static Contender prepareOneDnnMatmul(const Library &library,
                                     const Matmul &matmul) {
  // From dnnl_types.h and dnnl_common_types.h.
  constexpr int kCpuEngine = 1, kInOrderStream = 1, kF32 = 3, kRank = 2;
  constexpr int kSource = 1, kWeights = 33, kDestination = 17;
  constexpr int kQueryImplementation = 8;
  struct Argument {
    int role;
    void *memory;
  };

  auto [m, n, k, a, b, c] = matmul;
  void *engine = library.create("dnnl_engine_create", kCpuEngine, size_t{0});
  void *stream = library.create("dnnl_stream_create", engine, kInOrderStream);

  auto describeRowMajor = [&](int64_t rows, int64_t columns) {
    std::array<int64_t, kRank> sizes = {rows, columns}, strides = {columns, 1};
    return library.create("dnnl_memory_desc_create_with_strides", kRank,
                          sizes.data(), kF32, strides.data());
  };
  void *aLayout = describeRowMajor(m, k);
  void *bLayout = describeRowMajor(k, n);
  void *cLayout = describeRowMajor(m, n);
  void *plan =
      library.create("dnnl_matmul_primitive_desc_create", engine, aLayout,
                     bLayout, /*bias=*/nullptr, cLayout, /*attr=*/nullptr);
  void *primitive = library.create("dnnl_primitive_create", plan);
  const char *implementation = nullptr;
  library.bindChecked("dnnl_primitive_desc_query", plan, kQueryImplementation,
                      0, &implementation)();

  auto wrap = [&](void *layout, float *data) {
    return library.create("dnnl_memory_create", layout, engine, data);
  };
  auto arguments = std::make_shared<std::vector<Argument>>(
      std::vector<Argument>{{kSource, wrap(aLayout, a)},
                            {kWeights, wrap(bLayout, b)},
                            {kDestination, wrap(cLayout, c)}});
  auto execute = library.bindChecked(
      "dnnl_primitive_execute", primitive, stream,
      static_cast<int>(arguments->size()), arguments->data());
  auto wait = library.bindChecked("dnnl_stream_wait", stream);
  return {getOneDnnVersion(library) + " matmul primitive " + implementation,
          [execute, wait, keepAlive = arguments] {
            execute();
            wait();
          }};
}

Contender rota::bench::prepareMatmul(const std::string &path,
                                     const std::string &interface,
                                     const Matmul &matmul) {
  Library library(path);
  if (interface == "openblas")
    return prepareOpenBlas(library, matmul);
  if (interface == "onednn-sgemm")
    return prepareOneDnnSgemm(library, matmul);
  if (interface == "onednn-matmul")
    return prepareOneDnnMatmul(library, matmul);
  return prepareRota(library, interface, matmul);
}
