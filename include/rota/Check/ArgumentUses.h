//===- ArgumentUses.h - What an argument may safely hold --------*- C++ -*-===//

#ifndef ROTA_CHECK_ARGUMENTUSES_H
#define ROTA_CHECK_ARGUMENTUSES_H

#include "rota/Runtime/Generator.h"
#include "rota/Support/LLVM.h"

#include "mlir/IR/Value.h"

namespace rota {

/// Follows the argument's elements forward. May find uses that cannot happen.
ArgumentUses findUses(BlockArgument argument);

} // namespace rota

#endif // ROTA_CHECK_ARGUMENTUSES_H
