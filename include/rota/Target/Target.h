//===- Target.h - The machine that a kernel is compiled for -----*- C++ -*-===//

#ifndef ROTA_TARGET_TARGET_H
#define ROTA_TARGET_TARGET_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace rota {

struct Target {
  /// A number that scripts read as `target.NAME`, and a module may override.
  struct Fact {
    llvm::StringLiteral name;
    int64_t Target::*member;
  };
  static ArrayRef<Fact> getFacts();

  /// Describes `host`, a CPU name or level that LLVM knows, or a list of GPU
  /// chips such as `sm_80,sm_90a`.
  static llvm::Expected<Target> lookup(StringRef name);

  /// Has `host` mean another machine from now on, for which this process is to
  /// schedule or compile. It must then run no code for `host`.
  static void assumeHost(Target host);

  /// Every name that `lookup` accepts.
  static std::vector<std::string> getNames();

  /// The features of this target that the running machine lacks. Code for the
  /// target runs here only if there are none. A GPU's host code needs none.
  std::vector<std::string> getFeaturesMissingOnHost() const;

  bool isGpu() const { return !chips.empty(); }

  /// `x86_64`, `aarch64` or `nvptx64`.
  std::string arch;
  /// What LLVM's code generator needs. For a GPU, these describe the CPU that
  /// launches its kernels.
  std::string triple, cpu, features;
  /// The GPU chips, oldest first. Each fact is the least among them.
  std::vector<std::string> chips;

  int64_t vectorBytes = 0;
  int64_t vectorRegisters = 0;
  /// The most products of narrow integers that one instruction adds to a lane.
  int64_t dotTerms = 0;
  /// The data caches that one core sees.
  int64_t l1Bytes = 0, l2Bytes = 0, l3Bytes = 0, cacheLineBytes = 0;
  int64_t cores = 0;

  /// The facts below are 0 for a CPU.
  int64_t warpSize = 0;
  /// What one block may have. The shared memory is the opt-in limit.
  int64_t maxThreads = 0, sharedBytes = 0;
  /// The blocks in a portable cluster, or 0 where there are no clusters.
  int64_t maxClusterSize = 0;
  /// The compute capability, as in the chip's name.
  int64_t capability = 0;
  /// Those of the chip's best-known GPU.
  int64_t multiprocessors = 0;
  /// 1 if the chip has `wgmma` and `setmaxnreg`.
  int64_t hasWgmma = 0;
};

} // namespace rota

#endif // ROTA_TARGET_TARGET_H
