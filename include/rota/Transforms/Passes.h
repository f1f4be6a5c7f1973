//===- Passes.h - The passes that finish runs -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_PASSES_H
#define ROTA_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace rota {

#define GEN_PASS_DECL
#include "rota/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "rota/Transforms/Passes.h.inc"

} // namespace rota

#endif // ROTA_TRANSFORMS_PASSES_H
