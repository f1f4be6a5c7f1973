//===- Fuzzer.h - What a fuzzer defines -------------------------*- C++ -*-===//

#ifndef ROTA_TEST_FUZZ_FUZZER_H
#define ROTA_TEST_FUZZ_FUZZER_H

#include <cstdio>
#include <cstdlib>

/// Tries one input, and returns 0. libFuzzer chose the name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size);

/// Makes a finding of an input that breaks `promise`.
inline void require(bool holds, const char *promise) {
  if (holds)
    return;
  std::fprintf(stderr, "error: it is not true that %s\n", promise);
  std::abort();
}

#endif // ROTA_TEST_FUZZ_FUZZER_H
