//===- ElementBytes.h - The size of an element ------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_ELEMENTBYTES_H
#define ROTA_TRANSFORMS_ELEMENTBYTES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace rota {

/// 0 for a type that is no number.
inline int64_t getElementBytes(Type type) {
  bool hasSize = type.isIntOrIndexOrFloat() || isa<ComplexType>(type);
  return hasSize ? static_cast<int64_t>(DataLayout().getTypeSize(type)) : 0;
}

} // namespace rota

#endif // ROTA_TRANSFORMS_ELEMENTBYTES_H
