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

  /// Describes `host`, or a CPU name or level that LLVM knows.
  static llvm::Expected<Target> lookup(StringRef name);

  /// Every name that `lookup` accepts.
  static std::vector<std::string> getNames();

  /// The features of this target that the running machine lacks. Code for the
  /// target runs here only if there are none.
  std::vector<std::string> getFeaturesMissingOnHost() const;

  /// `x86_64` or `aarch64`.
  std::string arch;
  /// What LLVM's code generator needs.
  std::string triple, cpu, features;

  int64_t vectorBytes = 0;
  int64_t vectorRegisters = 0;
  /// The data caches that one core sees.
  int64_t l1Bytes = 0, l2Bytes = 0, l3Bytes = 0, cacheLineBytes = 0;
  int64_t cores = 0;
};

} // namespace rota

#endif // ROTA_TARGET_TARGET_H
