//===- Loops.h - The loops of structured ops --------------------*- C++ -*-===//
//
// A structured op is a linalg op or a `linalg.softmax`, on ranked tensors and
// with no side effect.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_LOOPS_H
#define ROTA_TRANSFORMS_STRUCTURED_LOOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/Error.h"

namespace rota {

using linalg::LinalgOp;

bool isStructured(Operation *op);

/// Refuses any other op, and loops that `op` lacks or that come twice.
llvm::Error checkLoops(Operation *op, ArrayRef<int64_t> loops);

AffineMap getIndexingMap(OpOperand &operand);
AffineMap getIndexingMap(OpResult result);
OpOperand &getDestination(OpResult result);

/// `ShapedType::kDynamic` where no operand tells.
SmallVector<int64_t> getLoopSizes(Operation *op);
OpFoldResult buildLoopExtent(OpBuilder &builder, Operation *op, unsigned loop);
bool isReduction(Operation *op, unsigned loop);

/// The reduction with the most terms, the last among equals, or -1.
int64_t findLongestReduction(Operation *op);

/// The loop that `map` indexes last, of those that have more than one
/// iteration, or -1. `accepts` may rule loops out.
int64_t findInnermostLoop(Operation *op, AffineMap map,
                          function_ref<bool(unsigned)> accepts = nullptr);

/// The dimension that `loop` alone indexes, if `map` uses it nowhere else.
std::optional<unsigned> findDimension(AffineMap map, unsigned loop);

/// Whether each iteration of `op` computes one element of each result.
bool isPointwise(Operation *op);

/// Whether an elementwise op only copies, broadcasts, transposes or fills.
bool onlyMoves(Operation *op);

/// The uses of `tensor` that see its elements.
SmallVector<OpOperand *> getReads(Value tensor);

/// The tensor that the destinations of `tensor`'s producers lead back to.
Value getStorage(Value tensor);

/// Asks the storage, so that the size keeps no producer alive.
OpFoldResult buildExtent(OpBuilder &builder, Location loc, Value tensor,
                         unsigned dimension);

/// Has each `tensor.dim` of `op`'s results ask their storage instead.
void forwardSizes(RewriterBase &rewriter, Operation *op);

/// Replaces a named op with a `linalg.generic` that keeps its attributes.
linalg::GenericOp generalize(RewriterBase &rewriter, LinalgOp op);

/// Gives `operand` of `op` another tensor and another map.
void setOperand(RewriterBase &rewriter, OpOperand &operand, Value tensor,
                AffineMap map);

struct MappedTensor {
  Value tensor;
  AffineMap map;
};

/// A `linalg.generic` whose reductions are the loops that `output` lacks.
/// `compute` gets an element of each input, and then the output's.
linalg::GenericOp
buildGeneric(OpBuilder &builder, Location loc, ArrayRef<MappedTensor> inputs,
             MappedTensor output,
             function_ref<Value(ImplicitLocOpBuilder &, ValueRange)> compute);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_LOOPS_H
