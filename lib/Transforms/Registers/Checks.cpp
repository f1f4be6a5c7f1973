//===- Checks.cpp - What registers can compute ----------------------------===//

#include "TileCode.h"
#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Registers/RegisterTiles.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace rota;

bool rota::canVectorize(LinalgOp op) {
  auto isNumber = [](Type type) { return type.isSignlessIntOrIndexOrFloat(); };
  if (!llvm::all_of(op.getBlock()->getArgumentTypes(), isNumber))
    return false;
  // What depends on no element and on no index stays a scalar.
  DenseSet<Value> varying(llvm::from_range, op.getBlock()->getArguments());
  for (Operation &scalar : op.getBlock()->without_terminator()) {
    if (scalar.getNumRegions() > 0)
      return false;
    if (!isa<linalg::IndexOp>(scalar) &&
        llvm::none_of(scalar.getOperands(),
                      [&](Value value) { return varying.contains(value); }))
      continue;
    if (!isa<linalg::IndexOp, affine::AffineApplyOp>(scalar) &&
        !(OpTrait::hasElementwiseMappableTraits(&scalar) &&
          llvm::all_of(scalar.getOperandTypes(), isNumber) &&
          llvm::all_of(scalar.getResultTypes(), isNumber)))
      return false;
    varying.insert_range(scalar.getResults());
  }
  return true;
}

Operation *rota::getCombiner(LinalgOp op, unsigned result) {
  BlockArgument total = op.getRegionOutputArgs()[result];
  Value updated = op.getBlock()->getTerminator()->getOperand(result);
  Operation *combiner = updated.getDefiningOp();
  if (!combiner || !total.hasOneUse() || !updated.hasOneUse() ||
      *total.user_begin() != combiner || !arith::getNeutralElement(combiner))
    return nullptr;
  return combiner;
}

bool rota::canReorder(LinalgOp op) {
  return llvm::all_of(llvm::seq(op->getNumResults()),
                      [&](unsigned result) { return getCombiner(op, result); });
}

/// Whether `map` gives each iteration of `loop` places of its own.
static bool separates(AffineMap map, unsigned loop) {
  AffineExpr index = getAffineDimExpr(loop, map.getContext());
  return llvm::any_of(map.getResults(), [&](AffineExpr result) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(result);
    return result == index ||
           (binary && result == index % binary.getRHS() &&
            llvm::is_contained(map.getResults(),
                               index.floorDiv(binary.getRHS())));
  });
}

llvm::Error rota::checkRegisterForm(LinalgOp op) {
  if (llvm::Error refusal = checkLoops(op, {}))
    return refusal;
  for (OpResult result : op->getResults())
    for (unsigned loop : llvm::seq(op.getNumLoops()))
      if (AffineMap map = getIndexingMap(result);
          isReduction(op, loop) ? map.isFunctionOfDim(loop)
                                : !separates(map, loop))
        return refuse(op.getLoc(), "a result is not indexed by just the "
                                   "parallel loops");
  return llvm::Error::success();
}

llvm::Error rota::checkRegisterTiles(LinalgOp op,
                                     const RegisterRequest &request) {
  constexpr int64_t kMaxLanes = 256, kMaxRegisters = 1024;
  if (llvm::Error refusal = checkRegisterForm(op))
    return refusal;
  if (llvm::Error refusal = checkLoops(op, request.loops))
    return refusal;
  if (request.lanes < 1 || request.lanes > kMaxLanes ||
      !llvm::isPowerOf2_64(request.lanes))
    return refuse(op.getLoc(), "the lanes must be a power of two, up to " +
                                   Twine(kMaxLanes));
  for (int64_t operand : request.prefetched)
    if (operand < 0 || operand >= op->getNumOperands())
      return refuse(op.getLoc(), "the op has no operand " + Twine(operand));

  int64_t registers = 1;
  for (auto [loop, size] : llvm::zip_equal(request.loops, request.sizes)) {
    int64_t unit = loop == request.vectorLoop ? request.lanes : 1;
    if (size < 1 || size % unit != 0)
      return refuse(op.getLoc(), "the size along loop " + Twine(loop) +
                                     " is no positive multiple of " +
                                     Twine(unit));
    registers *= std::min(size / unit, kMaxRegisters + 1);
    if (registers > kMaxRegisters)
      return refuse(op.getLoc(), "a tile would take more than " +
                                     Twine(kMaxRegisters) + " registers");
  }
  if (request.vectorLoop < 0 || request.lanes == 1)
    return llvm::Error::success();
  if (!llvm::is_contained(request.loops, request.vectorLoop))
    return refuse(op.getLoc(), "the loop of the vectors has no size");
  if (!canVectorize(op))
    return refuse(op.getLoc(), "the op's body has no form on vectors",
                  "ask for one lane");
  if (isReduction(op, request.vectorLoop) && !canReorder(op))
    return refuse(op.getLoc(), "the terms of the reduction must stay in order",
                  "put the vectors along a parallel loop");
  return llvm::Error::success();
}
