//===- SizeFunction.h - A function's sizes alone ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_SIZES_SIZEFUNCTION_H
#define ROTA_TRANSFORMS_SIZES_SIZEFUNCTION_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace rota {

struct SizeFunction {
  /// What the checks imply for a dynamic dimension of an argument.
  struct Dimension {
    unsigned sameAs = 0;
    std::optional<int64_t> requiredSize;
  };

  /// Holds one function. It takes the scalar arguments, then the arguments'
  /// dynamic dimensions, and returns the results' dynamic dimensions. A
  /// `cf.assert` in it fails if the sizes contradict each other.
  OwningOpRef<ModuleOp> module;
  SmallVector<Dimension> dimensions;
};

/// Builds the size function of `function`, and calls it `name`. Diagnoses a
/// result whose size cannot be known without the data.
FailureOr<SizeFunction> buildSizeFunction(func::FuncOp function,
                                          StringRef name);

} // namespace rota

#endif // ROTA_TRANSFORMS_SIZES_SIZEFUNCTION_H
