//===- ConstantSizes.h - A step's sizes as plain numbers --------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_VALUES_CONSTANTSIZES_H
#define ROTA_LIB_INTERPRETER_GUARDS_VALUES_CONSTANTSIZES_H

#include "../Tiling/StepSizes.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace rota {

/// -1 stands for a size that is no constant. The guards of numbers have
/// already reported any size that `reader` refuses.
inline SmallVector<int64_t> readConstants(const SizeReader &reader,
                                          ArrayRef<OpFoldResult> list) {
  return llvm::map_to_vector(
      llvm::expectedToOptional(reader.read(list)).value_or(Sizes()),
      [](OpFoldResult size) {
        return size ? getConstantIntValue(size).value_or(-1) : -1;
      });
}

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_VALUES_CONSTANTSIZES_H
