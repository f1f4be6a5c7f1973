//===- Chips.h - The NVIDIA chips that Rota compiles for --------*- C++ -*-===//

#ifndef ROTA_TARGET_CHIPS_H
#define ROTA_TARGET_CHIPS_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace rota {

struct Chip {
  llvm::StringLiteral name;
  int64_t capability;
  /// The first version of PTX that has the chip, times ten.
  int64_t leastPtx;
  /// The shared memory that a block may opt in to.
  int64_t sharedKiB;
  int64_t maxClusterSize;
  int64_t multiprocessors;
  int64_t hasWgmma = 0;
};

/// Oldest first.
ArrayRef<Chip> getChips();

/// Parses `sm_90a,sm_80`. Returns each chip once, oldest first.
llvm::Expected<SmallVector<Chip>> parseChips(StringRef names);

} // namespace rota

#endif // ROTA_TARGET_CHIPS_H
