//===- CarriedTensors.cpp - One buffer for a carried tensor ---------------===//
//
// The copy is safe at the end of the body. One-Shot Bufferize has taken the
// loop to write each of its inits, and has already copied every yielded value
// that aliases another carried tensor.
//
//===----------------------------------------------------------------------===//

#include "CarriedTensors.h"

#include "rota/Dialect/CollectiveOps.h"
#include "rota/Dialect/TargetAttr.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace rota;
using namespace mlir::bufferization;

/// Looks through `alloc_tensor`, which upstream's bounds do not.
static ValueBoundsConstraintSet::Variable getSize(Value tensor, int64_t dim) {
  if (auto op = tensor.getDefiningOp<DestinationStyleOpInterface>())
    return getSize(op.getTiedOpOperand(cast<OpResult>(tensor))->get(), dim);
  auto allocation = tensor.getDefiningOp<AllocTensorOp>();
  if (!allocation || !allocation.isDynamicDim(dim))
    return {tensor, dim};
  if (allocation.getCopy())
    return getSize(allocation.getCopy(), dim);
  return allocation
      .getDynamicSizes()[allocation.getType().getDynamicDimIndex(dim)];
}

static bool haveSameShape(Value a, Value b) {
  auto type = dyn_cast<RankedTensorType>(a.getType());
  return type && type == b.getType() &&
         llvm::all_of(llvm::seq(type.getRank()), [&](int64_t dim) {
           return !type.isDynamicDim(dim) ||
                  ValueBoundsConstraintSet::compare(
                      getSize(a, dim), ValueBoundsConstraintSet::EQ,
                      getSize(b, dim));
         });
}

/// By induction: if each carried tensor has the shape of its init, so has what
/// is yielded for it.
static bool keepsAllShapes(scf::ForOp loop) {
  auto carried = llvm::zip_equal(loop.getInitArgs(), loop.getRegionIterArgs());
  for (auto [init, next] :
       llvm::zip_equal(loop.getInitArgs(), loop.getYieldedValues())) {
    auto explains = [&](auto other) {
      auto [otherInit, otherArgument] = other;
      return haveSameShape(next, otherArgument) &&
             haveSameShape(init, otherInit);
    };
    if (isa<TensorType>(init.getType()) && !haveSameShape(next, init) &&
        llvm::none_of(carried, explains))
      return false;
  }
  return true;
}

static bool yieldsNewBuffer(scf::ForOp loop, OpOperand &next,
                            const AnalysisState &state) {
  auto isOutsideOrNew = [&](Value value) {
    auto source = value.getDefiningOp<BufferizableOpInterface>();
    return !source || !loop->isProperAncestor(source) ||
           source.bufferizesToAllocation(value);
  };
  TraversalConfig matchesOnly;
  matchesOnly.alwaysIncludeLeaves = false;
  return llvm::any_of(
      state.findValueInReverseUseDefChain(&next, isOutsideOrNew, matchesOnly),
      [&](Value value) {
        return isa<OpResult>(value) &&
               loop->isProperAncestor(value.getDefiningOp());
      });
}

static void keepInPlace(scf::ForOp loop, const AnalysisState &state) {
  Operation *yield = loop.getBody()->getTerminator();
  OpBuilder builder(yield);
  for (auto [argument, next] :
       llvm::zip_equal(loop.getRegionIterArgs(), yield->getOpOperands()))
    if (isa<RankedTensorType>(argument.getType()) &&
        yieldsNewBuffer(loop, next, state) &&
        (haveSameShape(next.get(), argument) || keepsAllShapes(loop)))
      next.set(MaterializeInDestinationOp::create(builder, yield->getLoc(),
                                                  next.get(), argument)
                   .getResult());
}

void rota::keepCarriedTensorsInPlace(Operation *root,
                                     const BufferizationOptions &options) {
  AnalysisState state(options);
  // A GPU's loop may still move into a block.
  bool isForGpu = getTarget(root).value_or(Target()).isGpu();
  root->walk([&](scf::ForOp loop) {
    if (isForGpu || loop->getParentOfType<scf::ForallOp>() ||
        loop->getParentOfType<CollectiveOp>())
      keepInPlace(loop, state);
  });
}
