//===- Kernel.cpp - Any Rota kernel, and the copy beside it ---------------===//

#include "Contender.h"
#include "Library.h"

#include <algorithm>
#include <barrier>
#include <cstring>
#include <memory>
#include <thread>

using namespace rota::bench;

Contender rota::bench::prepareKernel(const std::string &path,
                                     const std::string &name,
                                     std::vector<void *> buffers,
                                     std::vector<int64_t> sizes) {
  struct Parameters {
    std::vector<int64_t> sizes;
    std::vector<void *> packed;
  };
  auto parameters = std::make_shared<Parameters>(
      Parameters{std::move(sizes), std::move(buffers)});
  for (int64_t &size : parameters->sizes)
    parameters->packed.push_back(&size);
  auto call =
      Library(path).bindChecked(name + "_packed", parameters->packed.data());
  return {name, [call, keepAlive = parameters] { call(); }};
}

Contender rota::bench::prepareCopy(const void *input, void *result,
                                   int64_t bytes, int threads) {
  constexpr int64_t kPageBytes = 4096;
  int64_t share = (bytes / threads / kPageBytes + 1) * kPageBytes;
  auto barrier = std::make_shared<std::barrier<>>(threads);
  auto copyShare = [=](int thread) {
    int64_t start = std::min(thread * share, bytes);
    barrier->arrive_and_wait();
    std::memcpy(static_cast<char *>(result) + start,
                static_cast<const char *>(input) + start,
                std::min(share, bytes - start));
    barrier->arrive_and_wait();
  };
  // The team outlives every call, so that it can be pinned as a kernel's is.
  for (int thread = 1; thread < threads; ++thread) {
    std::thread([=] {
      while (true)
        copyShare(thread);
    }).detach();
  }
  return {"memcpy", [=] { copyShare(0); }};
}
