//===- FuseConsumer.h - The kinds of consumer -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_FUSECONSUMER_H
#define ROTA_LIB_TRANSFORMS_FORALL_FUSECONSUMER_H

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Forall/Fusion.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {

// Each edit expects that the consumer's other operands precede the loop.

llvm::Expected<ForallEdit> planEpilogue(scf::ForallOp loop, linalg::LinalgOp op,
                                        FusionBudget &budget);
llvm::Expected<ForallEdit> planReshapedResult(scf::ForallOp loop,
                                              Operation *reshape);
llvm::Expected<ForallEdit> planSlicedResult(scf::ForallOp loop,
                                            tensor::ExtractSliceOp slice,
                                            FusionBudget &budget);

/// This edit instead moves the loop down to the scatter.
llvm::Expected<ForallEdit> planScatteredResult(scf::ForallOp loop,
                                               ScatterOp scatter,
                                               FusionBudget &budget);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_FUSECONSUMER_H
