//===- ArgumentUses.cpp - What an argument may safely hold ----------------===//

#include "rota/Check/ArgumentUses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

namespace {
class UseFinder {
public:
  ArgumentUses run(Value argument);

private:
  /// A value that depends on the argument, and whether it holds the argument's
  /// elements unchanged.
  using Flow = llvm::PointerIntPair<Value, 1, bool>;

  void classify(OpOperand &use, bool isVerbatim);
  void follow(OpOperand &use, bool isVerbatim);
  void followLinalgYield(linalg::LinalgOp op, unsigned index, bool isVerbatim);
  void followControlFlow(Operation *op, Value from, bool isVerbatim);
  void reachAll(ValueRange values, Type elementType, bool isVerbatim);

  void reach(Value value, bool isVerbatim) {
    flows.insert({value, isVerbatim});
  }

  llvm::SetVector<Flow> flows;
  ArgumentUses uses;
};
} // namespace

/// The size of the dimension that `use` indexes, if it is such an index.
static std::optional<int64_t> getIndexedSize(OpOperand &use) {
  auto getSize = [&](Value table, OperandRange indices) {
    std::optional<int64_t> size;
    if (!indices.empty() &&
        use.getOperandNumber() >= indices.getBeginOperandIndex())
      size = cast<ShapedType>(table.getType())
                 .getDimSize(use.getOperandNumber() -
                             indices.getBeginOperandIndex());
    return size;
  };
  // One tensor holds the coordinates in all of `dimensions`.
  auto getLeastSize = [&](ShapedType table, ArrayRef<int64_t> dimensions,
                          OpOperand &coordinates) {
    std::optional<int64_t> least;
    if (&use == &coordinates)
      for (int64_t dimension : dimensions)
        least =
            std::min(least.value_or(INT64_MAX), table.getDimSize(dimension));
    return least;
  };
  return llvm::TypeSwitch<Operation *, std::optional<int64_t>>(use.getOwner())
      .Case([&](tensor::ExtractOp op) {
        return getSize(op.getTensor(), op.getIndices());
      })
      .Case([&](tensor::InsertOp op) {
        return getSize(op.getDest(), op.getIndices());
      })
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto op) { return getSize(op.getMemref(), op.getIndices()); })
      .Case([&](tensor::GatherOp op) {
        return getLeastSize(op.getSource().getType(), op.getGatherDims(),
                            op.getIndicesMutable());
      })
      .Case([&](tensor::ScatterOp op) {
        return getLeastSize(op.getDest().getType(), op.getScatterDims(),
                            op.getIndicesMutable());
      })
      .Case<vector::GatherOp, vector::ScatterOp>([&](auto op) {
        // These add an offset, so the room that is left is not known.
        return &use == &op.getIndicesMutable()
                   ? std::optional(ShapedType::kDynamic)
                   : std::nullopt;
      })
      .Default(std::nullopt);
}

/// Whether a huge integer in `use` could make the payload undefined or endless,
/// or its floats ill-conditioned.
static bool needsSmallInteger(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
      flagged && (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()))
    return true;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return use.getOperandNumber() < loop.getNumControlOperands();
  return isa<arith::SIToFPOp, arith::UIToFPOp, arith::BitcastOp, math::FPowIOp>(
             op) ||
         isa_and_present<LLVM::LLVMDialect>(op->getDialect()) ||
         op->getParentOfType<scf::WhileOp>() ||
         !op->getParentRegion()->hasOneBlock();
}

void UseFinder::classify(OpOperand &use, bool isVerbatim) {
  Operation *op = use.getOwner();
  bool isRight = use.getOperandNumber() == 1;
  uses.isIntegerDivisor |=
      isRight &&
      isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
  uses.isShiftCount |=
      isRight &&
      isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp, math::IPowIOp>(op);
  uses.isUnsigned |= isa<arith::FPToUIOp>(op);
  uses.mustBeSmall |= needsSmallInteger(use);

  std::optional<int64_t> size = getIndexedSize(use);
  if (size && isVerbatim && ShapedType::isStatic(*size)) {
    uses.tableSize = std::min(*size, uses.tableSize.value_or(*size));
    return;
  }
  bool onlyMovesIt = isa<linalg::LinalgOp, linalg::YieldOp, tensor::ExtractOp,
                         memref::LoadOp, tensor::DimOp, memref::DimOp>(op);
  uses.isIndex |=
      size || (getElementTypeOrSelf(use.get()).isIndex() && !onlyMovesIt);
}

void UseFinder::reachAll(ValueRange values, Type elementType, bool isVerbatim) {
  for (Value value : values)
    if (getElementTypeOrSelf(value) == elementType)
      reach(value, isVerbatim);
}

void UseFinder::followLinalgYield(linalg::LinalgOp op, unsigned index,
                                  bool isVerbatim) {
  reach(op.hasPureTensorSemantics() ? op->getResult(index)
                                    : op.getDpsInits()[index],
        isVerbatim);
}

/// Takes `from` to flow to every value of its type that `op` passes on.
void UseFinder::followControlFlow(Operation *op, Value from, bool isVerbatim) {
  Type type = getElementTypeOrSelf(from);
  if (auto function = dyn_cast<func::FuncOp>(op)) {
    if (auto calls = function.getSymbolUses(function->getParentOp()))
      for (const SymbolTable::SymbolUse &call : *calls)
        reachAll(call.getUser()->getResults(), type, isVerbatim);
    return;
  }
  reachAll(op->getResults(), type, isVerbatim);
  for (Region &region : op->getRegions())
    reachAll(region.getArguments(), type, isVerbatim);
}

void UseFinder::follow(OpOperand &use, bool isVerbatim) {
  Operation *op = use.getOwner();
  Type type = getElementTypeOrSelf(use.get());
  // What these yield does not grow with the elements' values.
  if (isa<tensor::DimOp, memref::DimOp, arith::CmpFOp, arith::CmpIOp>(op) ||
      getIndexedSize(use))
    return;

  if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op)) {
    if (use.getOperandNumber() < linalgOp.getBlock()->getNumArguments())
      reach(linalgOp.getMatchingBlockArgument(&use), isVerbatim);
    return;
  }
  if (auto parent = dyn_cast<linalg::LinalgOp>(op->getParentOp());
      parent && isa<linalg::YieldOp>(op))
    return followLinalgYield(parent, use.getOperandNumber(), isVerbatim);
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = dyn_cast_or_null<func::FuncOp>(call.resolveCallable());
    if (callee && !callee.isExternal())
      reach(callee.getArgument(use.getOperandNumber()), isVerbatim);
    return;
  }
  if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op)) {
    auto kernel = SymbolTable::lookupNearestSymbolFrom<gpu::GPUFuncOp>(
        op, launch.getKernel());
    for (auto [index, operand] : llvm::enumerate(launch.getKernelOperands()))
      if (kernel && operand == use.get())
        reach(kernel.getArgument(index), isVerbatim);
    return;
  }
  for (Block *successor : op->getSuccessors())
    reachAll(successor->getArguments(), type, isVerbatim);
  if (op->hasTrait<OpTrait::IsTerminator>())
    return followControlFlow(op->getParentOp(), use.get(), isVerbatim);
  if (op->getNumRegions() != 0)
    return followControlFlow(op, use.get(), isVerbatim);

  bool keepsValues =
      isa<arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp,
          arith::ExtUIOp, tensor::ExtractOp, tensor::CollapseShapeOp,
          tensor::ExpandShapeOp, memref::LoadOp>(op);
  for (Value result : op->getResults())
    reach(result, isVerbatim && keepsValues);
  // A store or a copy.
  if (op->getNumResults() == 0)
    for (Value operand : op->getOperands())
      if (isa<MemRefType>(operand.getType()))
        reachAll(operand, type, isVerbatim);
}

ArgumentUses UseFinder::run(Value argument) {
  reach(argument, /*isVerbatim=*/true);
  // The list grows as it is walked.
  size_t visited = 0;
  while (visited < flows.size()) {
    Flow flow = flows[visited++];
    for (OpOperand &use : flow.getPointer().getUses()) {
      classify(use, flow.getInt());
      follow(use, flow.getInt());
    }
  }
  return uses;
}

ArgumentUses rota::findUses(BlockArgument argument) {
  return UseFinder().run(argument);
}
