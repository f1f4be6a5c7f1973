//===- ArgumentUses.h - What an argument may safely hold --------*- C++ -*-===//

#ifndef ROTA_CHECK_ARGUMENTUSES_H
#define ROTA_CHECK_ARGUMENTUSES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Value.h"

namespace rota {

/// Uses of an argument's elements that an arbitrary value would break.
struct ArgumentUses {
  /// They index dimensions as they are; this is the size of the smallest.
  std::optional<int64_t> tableSize;
  /// They become an index, a size or a bound in some other way.
  bool isIndex = false;
  bool isIntegerDivisor = false;
  bool isShiftCount = false;
  /// They are converted from floats to unsigned integers.
  bool isUnsigned = false;
};

/// Follows the argument's elements forward. May find uses that cannot happen.
ArgumentUses findUses(BlockArgument argument);

} // namespace rota

#endif // ROTA_CHECK_ARGUMENTUSES_H
