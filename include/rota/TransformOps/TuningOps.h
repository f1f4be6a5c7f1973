//===- TuningOps.h - Ops of tuned schedules ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_TUNINGOPS_H
#define ROTA_TRANSFORMOPS_TUNINGOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/TuningOps.h.inc"

namespace rota {

void registerTuningOps(DialectRegistry &registry);

} // namespace rota

#endif // ROTA_TRANSFORMOPS_TUNINGOPS_H
