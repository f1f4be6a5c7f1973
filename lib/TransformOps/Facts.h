//===- Facts.h - What expressions know of an op -----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMOPS_FACTS_H
#define ROTA_LIB_TRANSFORMOPS_FACTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace rota {

/// The facts that `transform.rota.describe` documents.
DictionaryAttr describeOp(Operation *op);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_FACTS_H
